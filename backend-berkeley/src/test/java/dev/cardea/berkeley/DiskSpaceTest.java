package dev.cardea.berkeley;

import static dev.cardea.berkeley.Stores.logBytes;
import static dev.cardea.berkeley.Stores.open;
import static dev.cardea.berkeley.Stores.version;
import static dev.cardea.berkeley.Stores.versionOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import dev.cardea.store.WriteRefusedException;
import dev.cardea.testing.Await;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskSpaceTest {
    private static final int ROWS = 1_000;
    private static final long LIVE_BYTES = ROWS * (long) Stores.VALUE_BYTES;

    @TempDir
    Path folder;

    @Test
    void aFullDiskRefusesWritesAndStillOpensReadsAndBacksUp(@TempDir Path backup) {
        try (Store store = open(folder)) {
            store.write(version(1, ROWS));
        }

        try (Store store = open(folder, "je.freeDisk", String.valueOf(Long.MAX_VALUE / 2))) {
            assertThatThrownBy(() -> store.write(version(2, ROWS)))
                    .isInstanceOf(WriteRefusedException.class)
                    .hasMessageContaining("is full");
            assertThat(versionOf(store, ROWS)).isEqualTo(1);
            store.backup(backup);
        }

        try (Store store = open(backup)) {
            assertThat(versionOf(store, ROWS)).isEqualTo(1);
        }
    }

    @Test
    void writesResumeWhenThereIsRoom() {
        try (Store store = open(folder, "je.maxDisk", "2000000", "je.freeDisk", "0")) {
            AtomicInteger taken = new AtomicInteger();
            assertThatThrownBy(() -> {
                        while (taken.get() < 500) {
                            store.write(version(taken.get() + 1, ROWS));
                            taken.incrementAndGet();
                        }
                    })
                    .isInstanceOf(WriteRefusedException.class);
            store.sync();
            assertThat(versionOf(store, ROWS)).isEqualTo(taken.get());

            try (Environment same = new Environment(folder.toFile(), null)) {
                same.setMutableConfig(same.getMutableConfig().setConfigParam(EnvironmentConfig.MAX_DISK, "0"));
            }
            store.write(version(-1, ROWS));
            assertThat(versionOf(store, ROWS)).isEqualTo(-1);
        }
    }

    @Test
    void cleaningThatCopiesMoreThanThereIsRoomForFreesFilesAsItGoes() {
        int rows = 24 * ROWS;
        try (Store store = open(folder, "je.log.fileMax", "1000000", "je.maxDisk", "31000000", "je.freeDisk", "0")) {
            List<Write> all = version(1, rows);
            Lists.partition(all, ROWS).forEach(store::writeOnce);
            // Each file stays 60% live, so cleaning copies 9 MB before the log is tidy.
            store.writeOnce(IntStream.range(0, rows)
                    .filter(row -> row % 5 < 2)
                    .mapToObj(row -> new Write(all.get(row).key(), null))
                    .toList());

            Await.until("the log has shrunk", () -> logBytes(folder) < 22 * LIVE_BYTES);
            store.writeOnce(version(2, ROWS));
        }
    }

    @Test
    void rewritingIsCleanedUpWhileOpen() {
        try (Store store = open(folder)) {
            for (int version = 1; version <= 40; version++) {
                store.write(version(version, ROWS));
            }
            store.sync();

            Await.until("the log is at most twice the data", () -> logBytes(folder) <= 2 * LIVE_BYTES);
            assertThat(versionOf(store, ROWS)).isEqualTo(40);
        }
    }

    @Test
    void aFolderThatIsNeverClosedStaysBounded() {
        AtomicInteger sessions = new AtomicInteger();
        // Opening cleans only for a moment, so one that is held up leaves its work to the next.
        Await.until("six sessions or more have left less than three wrote", () -> {
            int session = sessions.incrementAndGet();
            Path data = folder.resolve("session" + session);
            Path next = folder.resolve("session" + (session + 1));
            try (Store store = open(data)) {
                store.write(version(session, ROWS));
                store.sync();
                Stores.copy(data, next);
            }
            assertThat(session).as("sessions without a bound on the folder").isLessThan(20);
            return session >= 6 && logBytes(next) < 3 * LIVE_BYTES;
        });
    }

    @Test
    void newFilesAreCleanedWhileOlderOnesStay(@TempDir Path copies) throws IOException {
        try (Store store = open(folder)) {
            store.write(version(1, ROWS));
        }
        Path oldest = Stores.logFiles(folder).get(0);
        for (int session = 0; session < 4; session++) {
            try (Store store = open(folder)) {
                for (int i = 0; i < 100; i++) {
                    store.write(version(1, 10));
                }
                store.sync();
                Stores.copy(folder, copies.resolve("unclosed" + session));
            }
            try (Store unclosed = open(copies.resolve("unclosed" + session))) {
                unclosed.write(version(2, ROWS));
            }
            assertThat(logBytes(copies.resolve("unclosed" + session))).isLessThan(LIVE_BYTES * 3 / 2);
            assertThat(logBytes(folder)).isLessThan(LIVE_BYTES * 3 / 2);
        }

        assertThat(oldest).exists();
    }

    @Test
    void aFolderEndsSmallHoweverOftenItIsRewritten() throws IOException {
        for (int session = 1; session <= 5; session++) {
            try (Store store = open(folder)) {
                for (int i = 0; i < session; i++) {
                    store.write(version(session, ROWS));
                }
            }
            assertThat(logBytes(folder)).isLessThan(LIVE_BYTES * 3 / 2);
        }

        try (Store store = open(folder)) {
            assertThat(versionOf(store, ROWS)).isEqualTo(5);
            store.write(Lists.transform(version(0, ROWS), write -> new Write(write.key(), null)));
        }
        assertThat(logBytes(folder)).isLessThan(LIVE_BYTES / 4);
    }
}
