package dev.cardea.berkeley;

import static dev.cardea.berkeley.Stores.open;
import static dev.cardea.berkeley.Stores.version;
import static dev.cardea.berkeley.Stores.versionOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.store.Store;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillTest {
    private static final int ROWS = 300;

    @Test
    void aKilledWriterLosesNoSyncedBatchAndLeavesNoHalfOne(@TempDir Path folder) throws Exception {
        Random random = new Random(5);
        for (int round = 0; round < (Boolean.getBoolean("cardea.soak") ? 25 : 1); round++) {
            Process writer = Stores.launch(Rewriter.class, folder);
            int synced = 0;
            try (BufferedReader reports = writer.inputReader(UTF_8)) {
                for (int batches = random.nextInt(20, 100); batches > 0; batches--) {
                    synced = Integer.parseInt(reports.readLine());
                }
                LockSupport.parkNanos(random.nextInt(5_000_000));
            } finally {
                writer.destroyForcibly().waitFor();
            }

            try (Store store = open(folder)) {
                assertThat(versionOf(store, ROWS)).isGreaterThanOrEqualTo(synced);
            }
        }
    }

    /** Rewrites every row until nobody listens, in log files so small that it is always starting and cleaning them. */
    static final class Rewriter {
        public static void main(String[] args) {
            Store store =
                    open(Path.of(args[0]), "je.log.fileMax", "1000000", "je.checkpointer.bytesInterval", "2000000");
            for (int version = 1; !System.out.checkError(); version++) {
                store.write(version(version, ROWS));
                store.sync();
                System.out.println(version);
            }
        }
    }
}
