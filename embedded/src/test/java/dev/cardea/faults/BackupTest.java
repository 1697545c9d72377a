package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import dev.cardea.CardeaException;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
    private Path folder;
    private Path backup;
    private Path restored;
    private CardeaGraph graph;

    @BeforeEach
    void open(@TempDir Path scratch) {
        folder = scratch.resolve("graph");
        backup = scratch.resolve("backups/monday");
        restored = scratch.resolve("restored");
        graph = Graphs.open(Ledger.settings(folder));
        Ledger.create(graph, 0);
        Ledger.append(graph, 0);
    }

    @AfterEach
    void close() {
        graph.close();
    }

    @Test
    void aBackupIsOneCommitWhileOthersWrite() {
        List<int[]> before = new ArrayList<>();
        try (Background first = new Background(Duration.ZERO, round -> Ledger.append(graph, 0));
                Background second = new Background(Duration.ZERO, round -> Ledger.append(graph, 1))) {
            for (int i = 0; i < 3; i++) {
                first.awaitRounds(40);
                before.add(new int[] {first.rounds() + 1, second.rounds()});
                graph.backup(backup.resolve("n" + i));
            }
        }

        for (int i = 0; i < 3; i++) {
            CardeaFactory.restore(
                    backup.resolve("n" + i), restored.resolve("n" + i).toString());
            try (CardeaGraph copy = CardeaFactory.open(restored.resolve("n" + i).toString())) {
                int[] commits = Ledger.verify(copy);
                assertThat(commits[0]).isGreaterThanOrEqualTo(before.get(i)[0]);
                assertThat(commits[1]).isGreaterThanOrEqualTo(before.get(i)[1]);
                Ledger.append(copy, 2);
                Graphs.assertSound(copy);
            }
        }
    }

    @Test
    void nothingIsOverwritten() throws IOException {
        graph.backup(backup);
        Ledger.append(graph, 0);

        assertThatThrownBy(() -> graph.backup(backup)).hasMessageContaining("is not empty");
        assertThatThrownBy(() -> CardeaFactory.restore(backup, folder.toString()))
                .hasMessageContaining("overwrites nothing");
        assertThatThrownBy(() -> CardeaFactory.restore(backup, backup.toString()))
                .hasMessageContaining("overwrites nothing");
        assertThatThrownBy(() -> CardeaFactory.open(backup.toString())).hasMessageContaining("holds a backup");

        assertThat(Ledger.verify(graph)).containsExactly(2, 0, 0);
        Files.createDirectory(restored);
        CardeaFactory.restore(backup, restored.toString());
        try (CardeaGraph copy = CardeaFactory.open(restored.toString())) {
            assertThat(Ledger.verify(copy)).containsExactly(1, 0, 0);
        }
    }

    @Test
    void aFlippedByteOrALostFileFailsTheRestoreWhichLeavesNothing() throws IOException {
        graph.backup(backup);

        for (Path file : MoreFiles.listFiles(backup)) {
            Graphs.flipByte(file, Files.size(file) - 3);
            assertThatThrownBy(() -> CardeaFactory.restore(backup, restored.toString()))
                    .hasMessageContaining("is damaged: " + file.getFileName() + " fails its checksum");
            Graphs.flipByte(file, Files.size(file) - 3);

            Path aside = Files.move(file, backup.resolveSibling("aside"));
            assertThatThrownBy(() -> CardeaFactory.restore(backup, restored.toString()))
                    .isInstanceOf(CardeaException.class)
                    .hasMessageContaining(file.getFileName().toString());
            Files.move(aside, file);
            assertThat(restored).doesNotExist();
        }
    }

    @Test
    void onlyGraphsOnDiskAreBackedUpAndOnlyBackupsRestored() {
        assertThatThrownBy(() -> CardeaFactory.restore(folder, restored.toString()))
                .hasMessageContaining("is not a finished backup");
        graph.backup(backup);
        assertThatThrownBy(() -> CardeaFactory.restore(backup, "inmemory")).hasMessageContaining("lives in memory");
        try (CardeaGraph inMemory = CardeaFactory.open("inmemory")) {
            assertThatThrownBy(() -> inMemory.backup(restored)).hasMessageContaining("cannot be backed up");
        }
        assertThat(restored).doesNotExist();
    }
}
