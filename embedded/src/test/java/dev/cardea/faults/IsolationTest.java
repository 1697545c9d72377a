package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.awaitSearch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaGraph;
import dev.cardea.ConflictException;
import dev.cardea.LimitException;
import dev.cardea.attribute.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random transactions on many threads see what snapshot isolation says they must, whatever else is going on. */
class IsolationTest {
    private static final int ROUND = 500;
    private static final Map<String, String> IN_MEMORY = Map.of("storage.backend", "inmemory");

    /** The store takes 4 MiB, and this leaves room for about half of the graph. */
    private static final Map<String, String> SMALL_CACHE =
            Map.of("cache.db-cache-size", String.valueOf((4 << 20) + 50_000));

    @TempDir
    Path folder;

    @Test
    void withALargeCache() {
        check(IN_MEMORY, Graphs.SOAK ? 1700 : 3, Set.of());
    }

    @Test
    void withATinyCache() {
        check(Graphs.with(IN_MEMORY, Graphs.TINY_CACHE), Graphs.SOAK ? 240 : 3, Set.of());
    }

    @Test
    void whileSnapshotsExpire() {
        check(
                Graphs.with(IN_MEMORY, Graphs.with(Graphs.TINY_CACHE, Map.of("tx.undo-size", "100000"))),
                Graphs.SOAK ? 40 : 1,
                Set.of(LimitException.class));
    }

    @Test
    void onDiskWhileIndexesAreBuiltAndDropped() {
        try (CardeaGraph graph = Graphs.open(Graphs.with(Graphs.onDisk(folder), SMALL_CACHE))) {
            Workload workload = new Workload(graph, 4, Set.of());
            try (Background builder = new Background(Duration.ofMillis(50), round -> {
                Graphs.toggleIndex(graph, "byColour", Vertex.class, "colour");
                Graphs.toggleIndex(graph, "edgesByName", Edge.class, "name");
                if (round % 4 == 0) {
                    Graphs.assertSound(graph);
                }
            })) {
                runRounds(graph, workload, Graphs.SOAK ? 20 : 1);
                builder.awaitRounds(1);
            }
        }
    }

    @Test
    void onDiskWhileThreadsAreInterrupted() {
        SplittableRandom random = new SplittableRandom(5);
        try (CardeaGraph graph = Graphs.open(Graphs.with(Graphs.onDisk(folder), SMALL_CACHE))) {
            Workload workload = new Workload(graph, 5, Set.of(TraversalInterruptedException.class));
            try (Background unused =
                    new Background(Duration.ofMillis(1), round -> workload.interruptSomebody(random.nextInt(100)))) {
                runRounds(graph, workload, Graphs.SOAK ? 20 : 1);
                workload.runUntilEndedBy(graph, TraversalInterruptedException.class, Graphs.SOAK ? 1000 : 10);
            }
            Graphs.assertSound(graph);
        }
    }

    private static void check(
            Map<String, String> settings, int rounds, Set<Class<? extends RuntimeException>> failures) {
        try (CardeaGraph graph = Graphs.open(settings)) {
            Workload workload = new Workload(graph, settings.size(), failures);
            runRounds(graph, workload, rounds);
            failures.forEach(failure -> workload.runUntilEndedBy(graph, failure, 1));
            awaitSearch(graph);
            assertThat(graph.traversal()
                            .V()
                            .has("note", Text.textContains("dock"))
                            .explain()
                            .toString())
                    .as("the plan that was under test")
                    .contains("notes");
            Graphs.assertSound(graph);
        }
    }

    private static void runRounds(CardeaGraph graph, Workload workload, int rounds) {
        for (int round = 0; round < rounds; round++) {
            workload.run(graph, ROUND);
            workload.verify(graph);
        }
        workload.runUntilEndedBy(graph, ConflictException.class, 1);
        System.out.println(workload);
    }
}
