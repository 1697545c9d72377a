package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.awaitSearch;
import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.engine.Engine;
import dev.cardea.snapshot.Timeline;
import dev.cardea.structure.StandardGraph;
import dev.cardea.testing.Await;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing outlives what it was for. */
class LeakTest {
    @TempDir
    Path folder;

    @Test
    void openingAndClosingLeavesNoThreadFileOrMemory() {
        try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
            Ledger.create(graph, 0);
            Ledger.append(graph, 0);
        }
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        long files = openFiles();
        List<WeakReference<Object>> parts = new ArrayList<>();

        for (int i = 0; i < 200; i++) {
            try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
                if (i % 20 == 0) {
                    Ledger.append(graph, 0);
                    awaitSearch(graph);
                    Ledger.verify(graph);
                }
                // Left open, and bound to this thread, which lives on.
                graph.traversal().V().next();
                Engine engine = engineOf(graph);
                Stream.of(
                                graph,
                                engine.store(),
                                engine.timeline(),
                                Graphs.searchOf(graph).backend())
                        .forEach(part -> parts.add(new WeakReference<>(part)));
            }
        }

        Await.until(
                "their threads have ended",
                () -> threads.containsAll(Thread.getAllStackTraces().keySet()));
        assertThat(openFiles()).isLessThan(files + 10);
        awaitCollected(parts);
    }

    @Test
    void threadsThatDieWithATransactionOpenLeaveNothing() throws InterruptedException {
        Queue<WeakReference<Object>> parts = new ConcurrentLinkedQueue<>();
        try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
            Semaphore room = new Semaphore(50);
            for (int i = 0; i < 10_000; i++) {
                room.acquire();
                new Thread(() -> {
                            graph.addVertex("abandoned");
                            parts.add(new WeakReference<>(Thread.currentThread()));
                            parts.add(new WeakReference<>(
                                    ((StandardGraph) graph).currentTx().draft()));
                            room.release();
                        })
                        .start();
                if (i % 1000 == 0) {
                    Graphs.write(graph, g -> g.addV().iterate());
                }
            }
            room.acquire(50);

            Timeline timeline = engineOf(graph).timeline();
            Await.until(
                    "their snapshots are gone",
                    () -> timeline.oldestSequence() == timeline.latest().sequence());
            awaitCollected(parts);
            assertThat(Graphs.vertexCount(graph)).isEqualTo(10);
        }
    }

    @Test
    void aProgramThatForgetsToCloseExitsAndLosesNoCommit() throws Exception {
        try (Child child = new Child(List.of("-XX:+UseSerialGC"), Forgetful.class, folder.toString())) {
            child.finish();
        }

        try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
            assertThat(Ledger.verify(graph)).containsExactly(5, 0, 0);
            Graphs.assertSound(graph);
        }
    }

    static final class Forgetful {
        public static void main(String[] arguments) {
            CardeaGraph graph = CardeaFactory.open(arguments[0]);
            Ledger.create(graph, 0);
            IntStream.range(0, 5).forEach(i -> Ledger.append(graph, 0));
            graph.addVertex("entry0");
        }
    }

    private static void awaitCollected(Collection<WeakReference<Object>> parts) {
        Await.until("they have been collected", () -> {
            System.gc();
            Thread.sleep(100);
            return parts.stream().allMatch(part -> part.refersTo(null));
        });
    }

    /** Windows does not tell, but refuses to delete the folder afterwards. */
    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }
}
