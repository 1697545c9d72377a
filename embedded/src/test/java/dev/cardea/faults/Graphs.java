package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.CheckReport;
import dev.cardea.engine.Engine;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.schema.CardeaManagement;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;

/** Short ways to open, change and look into a graph. */
final class Graphs {
    static final boolean SOAK = Boolean.getBoolean("cardea.soak");

    static final Map<String, String> TINY_CACHE = Map.of("cache.db-cache-size", "8000");

    private Graphs() {}

    static Map<String, String> onDisk(Path folder) {
        return Map.of("storage.backend", "berkeleyje", "storage.directory", folder.toString());
    }

    static Map<String, String> with(Map<String, String> settings, Map<String, String> more) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(more);
        return all;
    }

    static CardeaGraph open(Map<String, String> settings) {
        return CardeaFactory.open(new MapConfiguration(new HashMap<>(settings)));
    }

    static void change(CardeaGraph graph, Consumer<CardeaManagement> edits) {
        try (CardeaManagement management = graph.openManagement()) {
            edits.accept(management);
            management.commit();
        }
    }

    static CardeaManagement.IndexBuilder index(
            CardeaManagement management, String name, Class<? extends Element> type, String key) {
        return management.buildIndex(name, type).addKey(management.getOrCreatePropertyKey(key));
    }

    /** Builds the index if it is missing, and otherwise drops it. */
    static void toggleIndex(CardeaGraph graph, String name, Class<? extends Element> type, String key) {
        change(graph, schema -> {
            if (schema.containsGraphIndex(name)) {
                schema.drop(schema.getGraphIndex(name));
            } else {
                index(schema, name, type, key).buildCompositeIndex();
            }
        });
    }

    static void write(CardeaGraph graph, Consumer<GraphTraversalSource> work) {
        graph.transact(g -> {
            work.accept(g);
            return true;
        });
    }

    static long vertexCount(CardeaGraph graph) {
        return graph.transact(g -> g.V().count().next());
    }

    /** The graph's first mixed index. */
    static MixedIndex searchOf(CardeaGraph graph) {
        Engine engine = engineOf(graph);
        return engine.mixedIndexes().find(engine.catalog().mixedIndexes().get(0));
    }

    /** Every index, count and end of an edge equals what a scan gives. */
    static void assertSound(CardeaGraph graph) {
        CheckReport report = graph.check();
        assertThat(report.problems()).isEmpty();
        assertThat(report.unchecked()).allMatch(line -> line.endsWith("is still being built"));
    }

    /** Runs work on several threads that start together, and throws what any of them threw. */
    static void inParallel(int threads, IntConsumer work) {
        CyclicBarrier start = new CyclicBarrier(threads);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<Callable<Object>> tasks = IntStream.range(0, threads)
                    .<Callable<Object>>mapToObj(i -> () -> {
                        start.await();
                        work.accept(i);
                        return i;
                    })
                    .toList();
            for (Future<Object> outcome : pool.invokeAll(tasks)) {
                outcome.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e.getMessage(), e.getCause());
        } finally {
            pool.shutdown();
        }
    }

    static void copyFolder(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }

    static void deleteFolder(Path folder) throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    static void flipByte(Path file, long position) throws IOException {
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
            content.seek(position);
            int old = content.read();
            content.seek(position);
            content.write(old ^ 0x10);
        }
    }
}
