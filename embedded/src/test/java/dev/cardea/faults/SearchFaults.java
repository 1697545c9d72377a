package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.awaitSearch;
import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every search backend must get through. */
abstract class SearchFaults {
    @TempDir
    Path scratch;

    Path folder;
    CardeaGraph graph;

    /** Those of the backend. */
    abstract Map<String, String> settings();

    @BeforeEach
    final void create() {
        folder = scratch.resolve("graph");
        graph = open(folder);
        Ledger.create(graph, 200);
        Ledger.append(graph, 0);
        awaitSearch(graph);
    }

    @AfterEach
    final void close() {
        graph.close();
    }

    final CardeaGraph open(Path data) {
        return Graphs.open(Graphs.with(Graphs.onDisk(data), settings()));
    }

    /** With no operator, the index is in use again and equals the store. */
    static void assertRecovers(CardeaGraph graph) {
        Ledger.verify(graph);
        awaitSearch(graph);
        Graphs.assertSound(graph);
        assertThat(plan(graph)).contains("states");
        Ledger.verify(graph);
    }

    private static String plan(CardeaGraph graph) {
        return graph.traversal()
                .V()
                .has("state", Text.textContains("fresh"))
                .explain()
                .toString();
    }

    @Test
    final void theQueryAfterACommitFindsItAThousandTimesInARow() {
        assertThat(plan(graph)).contains("states");
        for (int i = 0; i < 1000; i++) {
            String word = "word" + i;
            Vertex added = graph.transact(
                    g -> g.addV().property("state", "some " + word).next());

            assertThat(graph.<List<Vertex>>transact(
                            g -> g.V().has("state", Text.textContains(word)).toList()))
                    .containsExactly(added);
        }
        assertThat(plan(graph)).contains("states");
    }

    @Test
    final void aCopyAndItsOriginalShareNothing() throws IOException {
        graph.close();
        Graphs.copyFolder(folder, scratch.resolve("copy"));
        graph = open(folder);

        try (CardeaGraph copy = open(scratch.resolve("copy"))) {
            IntStream.range(0, 3).forEach(i -> Ledger.append(graph, 1));
            awaitSearch(graph);
            Ledger.append(copy, 0);
            assertRecovers(copy);
            assertRecovers(graph);
        }
    }

    @Test
    final void anOlderCopyPutInTheGraphsPlaceDoesNotSeeItsFuture() throws IOException {
        graph.close();
        Graphs.copyFolder(folder, scratch.resolve("copy"));
        graph = open(folder);
        IntStream.range(0, 3).forEach(i -> Ledger.append(graph, 0));
        awaitSearch(graph);
        graph.close();
        Graphs.deleteFolder(folder);

        graph = open(Files.move(scratch.resolve("copy"), folder));

        assertThat(Ledger.verify(graph)).containsExactly(1, 0, 0);
        assertRecovers(graph);
    }

    @Test
    final void closingOnAnInterruptedThreadLosesNothing() {
        Ledger.append(graph, 0);

        Thread.currentThread().interrupt();
        graph.close();

        assertThat(Thread.interrupted()).isTrue();
        graph = open(folder);
        assertThat(Graphs.searchOf(graph).backend().watermark())
                .hasValue(engineOf(graph).timeline().latest().sequence());
        assertRecovers(graph);
    }
}
