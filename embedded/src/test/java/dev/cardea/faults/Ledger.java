package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * Commits whose outcome is known from their number alone. Each writer's commit n adds the entry n with edges to a shared
 * vertex, rewrites the entry before it, removes an old one and sets the writer's counter.
 */
final class Ledger {
    static final int WRITERS = 3;

    private static final String BOOK = "book";
    private static final int KEPT = 100;

    private Ledger() {}

    /** Writes until it is killed, and prints each acknowledged commit as its writer and number. */
    public static void main(String[] arguments) throws IOException {
        System.out.println("opening");
        CardeaGraph graph = Graphs.open(settings(Path.of(arguments[0])));
        System.out.println("open");
        for (int i = 0; i < WRITERS; i++) {
            int writer = i;
            start(() -> System.out.println(writer + " " + append(graph, writer)));
        }
        start(() -> {
            System.out.println("changing");
            Graphs.toggleIndex(graph, "byAmount", Vertex.class, "amount");
            System.out.println("changed");
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        });
        // It must not outlive the test.
        System.in.transferTo(OutputStream.nullOutputStream());
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(() -> {
            while (!Thread.interrupted()) {
                work.run();
            }
        });
        thread.setUncaughtExceptionHandler((unused, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** With small log files, so that the store is often cleaning. */
    static Map<String, String> settings(Path folder) {
        return Graphs.with(Graphs.onDisk(folder), Map.of("storage.berkeleyje.ext.je.log.fileMax", "1000000"));
    }

    /** @param bystanders how many more vertices there are, for an index build to work through */
    static void create(CardeaGraph graph, int bystanders) {
        Graphs.change(graph, schema -> {
            Graphs.index(schema, "byEntry", Vertex.class, "entry").unique().buildCompositeIndex();
            Graphs.index(schema, "states", Vertex.class, "state").buildMixedIndex("search");
        });
        Graphs.write(graph, g -> {
            g.addV(BOOK).property(T.id, BOOK).iterate();
            IntStream.range(0, bystanders).forEach(i -> graph.addVertex("amount", i));
        });
    }

    /** Makes the writer's next commit, and returns its number. */
    @CanIgnoreReturnValue
    static int append(CardeaGraph graph, int writer) {
        return graph.transact(g -> {
            Vertex book = g.V(BOOK).next();
            int n = counter(book, writer) + 1;
            book.property("writer" + writer, n);
            Vertex entry =
                    graph.addVertex(T.label, "entry" + writer, "entry", name(writer, n), "amount", n, "state", "fresh");
            book.addEdge("lists" + writer, entry, "amount", n);
            entry.addEdge("cites" + writer, book);
            g.V().has("entry", name(writer, n - 1))
                    .property("state", n % 2 == 0 ? "odd" : "even")
                    .iterate();
            g.V().has("entry", name(writer, n - KEPT)).drop().iterate();
            return n;
        });
    }

    /** Fails unless the graph is exactly what some number of each writer's commits make, and returns those numbers. */
    @CanIgnoreReturnValue
    static int[] verify(CardeaGraph graph) {
        return graph.transact(g ->
                IntStream.range(0, WRITERS).map(writer -> verify(g, writer)).toArray());
    }

    private static int verify(GraphTraversalSource g, int writer) {
        int last = counter(g.V(BOOK).next(), writer);
        Object[] kept = IntStream.rangeClosed(Math.max(1, last - KEPT + 1), last)
                .boxed()
                .toArray();
        String label = "entry" + writer;
        assertThat(g.V().hasLabel(label).values("amount").order().toList()).containsExactly(kept);
        assertThat(g.V(BOOK).outE("lists" + writer).values("amount").order().toList())
                .containsExactly(kept);
        assertThat(g.V(BOOK).in("cites" + writer).values("amount").order().toList())
                .containsExactly(kept);
        for (String state : List.of("fresh", "odd", "even")) {
            assertThat(g.V().has("state", Text.textContains(state))
                            .toStream()
                            .filter(entry -> entry.label().equals(label))
                            .map(entry -> entry.value("amount"))
                            .sorted())
                    .containsExactly(Stream.of(kept)
                            .filter(n -> state.equals(n.equals(last) ? "fresh" : (int) n % 2 == 0 ? "even" : "odd"))
                            .toArray());
        }
        return last;
    }

    private static int counter(Vertex book, int writer) {
        return book.<Integer>property("writer" + writer).orElse(0);
    }

    private static String name(int writer, int n) {
        return writer + "-" + n;
    }
}
