package dev.cardea.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.StorageException;
import dev.cardea.layout.Keys;
import dev.cardea.store.FaultyStore;
import dev.cardea.store.FaultyStore.Fault;
import dev.cardea.store.WriteRefusedException;
import dev.cardea.structure.StandardGraph;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AllOrNothingTest {
    private static final int OLD = 150;
    private static final int NEW = 220;

    @TempDir
    Path folder;

    /** Each fault strikes every write or sync in turn, and then the power fails with all batches or none on disk. */
    @ParameterizedTest
    @EnumSource(Fault.class)
    void aFailureAnywhereLeavesTheOldGraphOrTheNew(Fault fault) {
        List<String> before;
        List<String> after;
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            before = StoreContent.of(load(graph, 0, OLD));
            after = StoreContent.of(load(graph, OLD, NEW));
        }
        int calls = 0;
        for (boolean struck = true; struck; calls++) {
            try (FaultyStore disk = new FaultyStore(folder)) {
                Throwable failure;
                try (CardeaGraph graph = load(open(disk), 0, OLD)) {
                    disk.failAfter(calls, fault);
                    failure = catchThrowable(() -> load(graph, OLD, NEW));
                    struck = !disk.armed();
                    try {
                        List<Object> ids = graph.transact(g -> g.V().id().toList());
                        assertThat(ids).hasSize(failure == null ? NEW : OLD);
                    } catch (StorageException e) {
                        assertThat(e).hasMessageContaining("has to be opened again");
                        assertThat(failure).isNotNull().isNotInstanceOf(WriteRefusedException.class);
                    }
                    disk.cutPower(calls % 2 == 0 ? Integer.MAX_VALUE : calls / 2);
                }
                try (CardeaGraph graph = open(disk)) {
                    List<String> content = StoreContent.of(graph);
                    assertThat(content.equals(after) || (failure != null && content.equals(before)))
                            .isTrue();
                }
            }
        }
        assertThat(calls).isGreaterThan(fault.name().startsWith("SYNC") ? 1 : 4);
    }

    @Test
    void undoingSurvivesFailuresOfItsOwn() {
        try (FaultyStore disk = new FaultyStore(folder)) {
            List<String> before;
            try (CardeaGraph graph = load(open(disk), 0, OLD)) {
                before = StoreContent.of(graph);
                disk.failAfter(1, Fault.WRITE_APPLIED);
                assertThatThrownBy(() -> load(graph, OLD, NEW)).isInstanceOf(StorageException.class);
                assertThat(isMarked(graph)).isTrue();
            }
            for (int calls = 0; calls < 3; calls++) {
                disk.failAfter(calls, Fault.WRITE_APPLIED);
                assertThatThrownBy(() -> open(disk)).isInstanceOf(StorageException.class);
            }
            try (CardeaGraph graph = open(disk)) {
                assertIterableEquals(before, StoreContent.of(graph));
            }
        }
    }

    @Test
    void aKilledImportLeavesNothing() throws Exception {
        List<String> before;
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            before = StoreContent.of(load(graph, 0, OLD));
        }
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        HalfImport.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader report = child.inputReader(UTF_8)) {
            assertThat(report.readLine()).isEqualTo("marked true");
        } finally {
            child.destroyForcibly().waitFor();
        }
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            assertIterableEquals(before, StoreContent.of(graph));
            assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
            assertThat(load(graph, OLD, NEW).traversal().V().count().next()).isEqualTo(NEW);
        }
    }

    /** Stops in the middle of writing, with what it has written on disk. */
    static final class HalfImport {
        public static void main(String[] args) {
            CardeaGraph graph = CardeaFactory.open(args[0]);
            BulkLoad load = BulkLoad.into(graph);
            add(load, OLD, 20_000, "");
            load.commit(fraction -> {
                if (fraction > 0.5) {
                    // Batches are stored in the background, so the first may still be on its way.
                    Stopwatch waited = Stopwatch.createStarted();
                    while (!isMarked(graph) && waited.elapsed().toMinutes() < 2) {
                        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
                    }
                    ((StandardGraph) graph).engine().store().sync();
                    System.out.println("marked " + isMarked(graph));
                    new CompletableFuture<>().join();
                }
            });
        }
    }

    private static boolean isMarked(CardeaGraph graph) {
        return ((StandardGraph) graph)
                        .engine()
                        .store()
                        .get(List.of(Keys.IMPORT))
                        .get(0)
                != null;
    }

    private static CardeaGraph open(FaultyStore disk) {
        return CardeaFactory.open(new MapConfiguration(new HashMap<>(disk.settings())));
    }

    @CanIgnoreReturnValue
    private static CardeaGraph load(CardeaGraph graph, long from, long to) {
        try (BulkLoad load = BulkLoad.into(graph)) {
            add(load, from, to, from == 0 ? "" : "x".repeat(10_000));
            load.commit(fraction -> {});
        }
        return graph;
    }

    /** Every vertex gets an edge from the first, and one to an earlier one. */
    private static void add(BulkLoad load, long from, long to, String text) {
        for (long id = from; id < to; id++) {
            load.addVertex(new Object[] {T.id, id, "text", text}, List.of());
            load.addEdge("hub", 0L, id, new Object[] {"text", text}, false);
            load.addEdge("back", id, id / 2, new Object[0], false);
        }
    }
}
