package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaGraph;
import dev.cardea.StorageException;
import dev.cardea.testing.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A graph on BerkeleyDB, with little room. The disk is made to look smaller by reserving the rest of it. */
class DiskSpaceTest {
    private static final String RESERVED = "storage.berkeleyje.ext.je.freeDisk";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {4L << 30, 500L << 20})
    void writesWorkWithSoMuchFree(long bytes) {
        Await.until("no other program takes the room meanwhile", () -> {
            long usable = folder.toFile().getUsableSpace();
            long reserved = (64 << 20) + Math.max(0, usable - bytes);
            try (CardeaGraph graph =
                    Graphs.open(Graphs.with(Graphs.onDisk(folder), Map.of(RESERVED, String.valueOf(reserved))))) {
                Graphs.write(graph, g -> g.addV().iterate());
                assertThat(Graphs.vertexCount(graph)).isEqualTo(1);
                return true;
            } catch (StorageException e) {
                assertThat(folder.toFile().getUsableSpace())
                        .as("the room after %s", e)
                        .isLessThan(usable - bytes / 4);
                return false;
            }
        });
    }

    @Test
    void aFullDiskFailsCommitsAndNothingElse() {
        try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
            Ledger.create(graph, 0);
            Ledger.append(graph, 0);
        }
        try (CardeaGraph graph =
                Graphs.open(Graphs.with(Graphs.onDisk(folder), Map.of(RESERVED, String.valueOf(Long.MAX_VALUE / 2))))) {
            assertThatThrownBy(() -> Ledger.append(graph, 0))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContainingAll("is full", "Nothing was written");
            assertThat(Ledger.verify(graph)).containsExactly(1, 0, 0);
            Graphs.assertSound(graph);
        }
        try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
            assertThat(Ledger.append(graph, 0)).isEqualTo(2);
        }
    }

    @Test
    void rewritingTheSameDataDoesNotGrowTheFolder() throws IOException {
        long first = 0;
        for (int session = 0; session < 4; session++) {
            try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
                if (session == 0) {
                    Graphs.change(
                            graph,
                            schema -> Graphs.index(schema, "notes", Vertex.class, "note")
                                    .buildMixedIndex("search"));
                    Graphs.write(graph, g -> IntStream.range(0, 500).forEach(i -> graph.addVertex()));
                }
                for (int i = 0; i < 6; i++) {
                    String note = "version" + i;
                    Graphs.write(
                            graph,
                            g -> g.V().property("note", note)
                                    .property("load", note.repeat(250))
                                    .iterate());
                }
            }
            first = session == 0 ? size() : first;
        }

        // Each session wrote six times the data.
        assertThat(size()).isLessThan(2 * first).isLessThan(3 * 500 * 2000);
    }

    private long size() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
