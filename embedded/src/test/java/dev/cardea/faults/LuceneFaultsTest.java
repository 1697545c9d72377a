package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

class LuceneFaultsTest extends SearchFaults {

    @Override
    Map<String, String> settings() {
        return Map.of();
    }

    @Test
    void aDeletedFolderIsRebuilt() throws IOException {
        graph.close();
        Graphs.deleteFolder(folder.resolve("search"));

        graph = open(folder);

        assertRecovers(graph);
    }

    @Test
    void aFolderThatIsDeletedInUseIsRebuilt() throws IOException {
        Files.move(folder.resolve("search"), scratch.resolve("deleted"));
        Graphs.deleteFolder(scratch.resolve("deleted"));

        Ledger.append(graph, 0);

        assertRecovers(graph);
        graph.close();
        graph = open(folder);
        assertRecovers(graph);
    }

    @Test
    void aFlippedByteInAnyFileIsRebuilt() throws IOException {
        graph.close();
        for (int i = 0; i < indexFiles().size(); i++) {
            Path file = indexFiles().get(i);
            Graphs.flipByte(file, Files.size(file) / 2);

            try (CardeaGraph again = open(folder)) {
                assertRecovers(again);
            }
        }
        assertThat(indexFiles()).hasSizeGreaterThan(2);
    }

    @Test
    void aNewGraphDoesNotAdoptTheIndexThatAnotherLeftInItsFolder() throws IOException {
        graph.close();
        Path other = Files.createDirectory(scratch.resolve("other"));
        Files.move(folder.resolve("search"), other.resolve("search"));

        graph = open(other);
        IntStream.range(0, 10)
                .forEach(i -> Graphs.write(
                        graph, g -> g.addV().property("state", "docked").iterate()));
        Graphs.toggleIndex(graph, "first", Vertex.class, "amount");
        Graphs.change(
                graph,
                schema -> Graphs.index(schema, "states", Vertex.class, "state").buildMixedIndex("search"));

        assertThat(graph.traversal()
                        .V()
                        .has("state", Text.textContains("docked"))
                        .toList())
                .hasSize(10);
    }

    private List<Path> indexFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("search"))) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toFile().length() > 0)
                    .sorted()
                    .toList();
        }
    }
}
