package dev.cardea.berkeley;

import static dev.cardea.berkeley.Stores.version;
import static dev.cardea.berkeley.Stores.versionOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.sleepycat.je.Environment;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts from the folder of a process that died with three batches in its journal, and none of them in the tree. */
class JournalTest {
    private static final int ROWS = 2;
    private static final int BATCH_BYTES = JournalFormat.encode(version(0, ROWS)).length;

    @TempDir
    Path folder;

    private byte[] markerAfterSecond;

    @BeforeEach
    void crash() throws IOException {
        withoutJanitor(folder, (table, environment) -> {
            table.write(Run.of(version(0, ROWS)), false);
            table.write(Run.of(deletesOfNothing()), false);
            table.write(Run.of(version(1, ROWS)), false);
            table.write(Run.of(version(2, ROWS)), false);
            markerAfterSecond = Files.readAllBytes(marker());
            table.write(Run.of(version(3, ROWS)), false);
        });
    }

    @Test
    void openingReplaysItAndClosingLeavesNone() throws IOException {
        assertThat(journal()).exists();

        assertThat(versionIn(folder)).isEqualTo(3);

        assertThat(DataFolder.list(folder)).noneMatch(name -> name.startsWith("journal"));
        assertThat(versionIn(folder)).isEqualTo(3);
    }

    @Test
    void aFlippedByteIsReportedAndNotCutOff() throws IOException {
        byte[] whole = Files.readAllBytes(journal());
        for (int at = 3 * BATCH_BYTES - 1; at >= 0; at -= at < 20 ? 1 : 499) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 0x10;
            Files.write(journal(), flipped);

            assertThatThrownBy(() -> versionIn(folder)).hasMessageContaining("is damaged: journal-1 is cut short");

            assertThat(journal()).hasBinaryContent(flipped);
        }
    }

    @Test
    void aMissingFileIsReported() throws IOException {
        Files.delete(journal());

        assertThatThrownBy(() -> versionIn(folder)).hasMessageContaining("is damaged: journal-1 is missing");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 8, 1000})
    void aBatchThatAPowerCutToreIsDroppedWhole(int bytesOnDisk) throws IOException {
        Files.write(marker(), markerAfterSecond);
        try (RandomAccessFile file = new RandomAccessFile(journal().toFile(), "rw")) {
            file.seek(2L * BATCH_BYTES + bytesOnDisk);
            file.write(new byte[BATCH_BYTES - bytesOnDisk]);
        }

        withoutJanitor(folder, (table, environment) -> {
            assertThat(valueOf(table, version(2, ROWS).get(1).key()))
                    .containsExactly(version(2, ROWS).get(1).value());
            table.write(Run.of(version(4, ROWS)), false);
        });

        assertThat(versionIn(folder)).isEqualTo(4);
    }

    @Test
    void aBatchThatTheMarkerMissedIsKept() throws IOException {
        Files.write(marker(), markerAfterSecond);

        assertThat(versionIn(folder)).isEqualTo(3);
    }

    @Test
    void aDeletedFileThatComesBackIsNotReplayed() throws IOException {
        byte[] old = Files.readAllBytes(journal());
        try (Store store = Stores.open(folder)) {
            store.write(version(4, ROWS));
        }
        Files.write(journal(), old);

        assertThat(versionIn(folder)).isEqualTo(4);
    }

    @Test
    void aBatchThatGoesStraightToTheTreeOutlivesTheJournal() throws IOException {
        withoutJanitor(folder, (table, environment) -> table.write(Run.of(version(4, ROWS)), true));

        assertThat(versionIn(folder)).isEqualTo(4);
    }

    @Test
    void theJournalWaitsUntilAnEarlierBatchInTheTreeIsOnDisk() throws IOException {
        withoutJanitor(folder, (table, environment) -> {
            table.write(Run.of(deletesOfNothing()), true);
            table.write(Run.of(version(4, ROWS)), true);
            LogPosition written = LogPosition.end(environment);

            assertThat(table.tryHold(Run.of(version(5, ROWS)))).isFalse();
            table.write(Run.of(version(5, ROWS)), false);

            Marker synced = Marker.parse(Files.readAllBytes(marker())).orElseThrow();
            assertThat(synced.log().isBefore(written)).isFalse();
            assertThat(synced.journal().end()).isEqualTo(BATCH_BYTES);
        });
    }

    @Test
    void aBackupTakesTheJournalAlong(@TempDir Path backup) throws IOException {
        withoutJanitor(folder, (table, environment) -> {
            table.write(Run.of(version(4, ROWS)), false);
            Backup.copy(environment, table, backup);
        });

        assertThat(DataFolder.list(backup)).contains("journal-1", "journal-2");
        assertThat(versionIn(backup)).isEqualTo(4);
    }

    private interface Work {
        void run(BufferedTable table, Environment environment) throws IOException;
    }

    /** Nothing is flushed unless the work asks for it, so the journal stays as a killed process would leave it. */
    private static void withoutJanitor(Path data, Work work) throws IOException {
        try (DataFolder claimed = DataFolder.claim(data);
                Environment environment = new Environment(data.toFile(), Tuning.of(data, Map.of(), 16 << 20));
                BufferedTable table = new BufferedTable(environment, claimed, 16 << 20)) {
            work.run(table, environment);
        }
    }

    private static List<Write> deletesOfNothing() {
        return Lists.transform(
                version(0, ROWS + BufferedTable.DIRECT_ROWS).subList(ROWS, ROWS + BufferedTable.DIRECT_ROWS),
                write -> new Write(write.key(), null));
    }

    private static int versionIn(Path data) {
        try (Store store = Stores.open(data)) {
            return versionOf(store, ROWS);
        }
    }

    private Path journal() {
        return folder.resolve(Journal.nameOf(1));
    }

    private Path marker() {
        return folder.resolve(Marker.NAME);
    }

    private static List<byte[]> valueOf(BufferedTable table, byte[] key) {
        Write[] found = new Write[1];
        table.find(List.of(key), found);
        table.tree().find(List.of(key), found, Long.MAX_VALUE);
        return Collections.singletonList(found[0].value());
    }
}
