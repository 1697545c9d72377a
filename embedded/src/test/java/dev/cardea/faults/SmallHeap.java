package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Stopwatch;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.LimitException;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** What {@link LimitsTest} runs in a JVM of 256 MB, beside a thread whose small transactions must all succeed. */
final class SmallHeap {
    private static final int VERTICES = 5000;

    private final CardeaGraph graph;
    private final GraphTraversalSource g;

    private SmallHeap(CardeaGraph graph) {
        this.graph = graph;
        this.g = graph.traversal();
    }

    public static void main(String[] arguments) {
        try (CardeaGraph graph = CardeaFactory.open(arguments[0])) {
            SmallHeap heap = new SmallHeap(graph);
            heap.fill();
            try (Background bystander = new Background(
                    Duration.ofMillis(20),
                    round -> Graphs.write(graph, g -> {
                        assertThat(g.V(1 + round % VERTICES).out().out().path().toList())
                                .hasSize(16);
                        g.V(1).property("round", round).iterate();
                    }))) {
                if (arguments[1].equals("input")) {
                    heap.refusesInputPastItsLimits();
                } else {
                    heap.stopsRunaways();
                }
                bystander.awaitRounds(2);
            }
            Graphs.assertSound(graph);
        }
    }

    private void fill() {
        Graphs.write(graph, g -> {
            List<Vertex> all = IntStream.range(0, VERTICES)
                    .mapToObj(i -> graph.addVertex("size", i))
                    .toList();
            for (int i = 0; i < 4 * VERTICES; i++) {
                all.get(i / 4).addEdge("link", all.get((i * 31 + 1) % VERTICES));
            }
        });
    }

    private void refusesInputPastItsLimits() {
        takes(n -> g.addV().property("load", new byte[n]), (16 << 20) - 5, "16 MiB");
        takes(
                n -> g.addV()
                        .property(
                                "nest",
                                Stream.<Object>iterate(1, List::of)
                                        .skip(n)
                                        .findFirst()
                                        .orElseThrow()),
                100,
                "100 levels");
        takes(n -> g.addV().property("k".repeat(n), 1), 10_000, "10000 characters");
        takes(n -> g.addV("l".repeat(n)), 10_000, "10000 characters");
        takes(n -> g.addV().property(T.id, "i".repeat(n)), 10_000, "10000 characters");

        refuses(
                "tx.max-size",
                () -> Stream.generate(graph::addVertex).forEach(vertex -> vertex.addEdge("link", vertex)));
        long fitted = g.V().count().next();
        g.tx().commit();
        assertThat(Graphs.vertexCount(graph)).isEqualTo(fitted).isGreaterThan(30_000);

        List<Object> loaded = Stream.generate(() -> graph.<Object>transact(other ->
                        other.addV().property("load", new byte[1 << 20]).id().next()))
                .limit(40)
                .toList();
        assertThat(g.V(2).values("size").next()).isEqualTo(1);
        loaded.forEach(id ->
                Graphs.write(graph, other -> other.V(id).property("load", 0).iterate()));
        refuses("tx.undo-size", () -> g.V(loaded.get(0)).values("load").next());
        g.tx().rollback();
    }

    /** So much is committed, and one more is refused. */
    private void takes(IntFunction<Traversal<Vertex, Vertex>> write, int most, String limit) {
        refuses(limit, () -> write.apply(most + 1).iterate());
        Vertex added = write.apply(most).next();
        g.tx().commit();
        assertThat(g.V(added).hasNext()).isTrue();
        g.tx().rollback();
    }

    @SuppressWarnings("unchecked") // TinkerPop's union() takes generic varargs.
    private void stopsRunaways() {
        // More than the cache holds, so that it is full, and a scan makes garbage of it.
        for (int i = 0; i < 10; i++) {
            Graphs.write(
                    graph,
                    g -> IntStream.range(0, 100)
                            .forEach(n -> graph.addVertex(T.label, "heavy", "load", new byte[100_000])));
        }
        scans();

        stops(() -> g.V().repeat(__.both()).times(30).path().toList());
        stops(() -> g.V().both()
                .both()
                .both()
                .both()
                .both()
                .both()
                .both()
                .path()
                .order()
                .by(__.count(Scope.local))
                .next());
        stops(() -> g.V().hasLabel("heavy")
                .V()
                .hasLabel("heavy")
                .values("load")
                .fold()
                .next());
        stops(() -> g.V().out()
                .out()
                .out()
                .out()
                .out()
                .out()
                .out()
                .out()
                .out()
                .values("size")
                .fold()
                .next());
        stops(() -> g.inject("x".repeat(10_000))
                .repeat(__.union(__.concat("a"), __.concat("b")))
                .times(50)
                .fold()
                .next());

        scans();
    }

    private void scans() {
        assertThat(g.V().limit(3)
                        .V()
                        .hasLabel("heavy")
                        .toStream()
                        .mapToLong(vertex -> vertex.<byte[]>value("load").length)
                        .sum())
                .isEqualTo(300_000_000L);
        g.tx().rollback();
    }

    private void stops(Runnable query) {
        refuses("filled the heap", query);
        g.tx().rollback();
    }

    private static void refuses(String limit, Runnable work) {
        Stopwatch took = Stopwatch.createStarted();
        assertThatThrownBy(work::run).isInstanceOf(LimitException.class).hasMessageContaining(limit);
        System.out.println(limit + ": refused after " + took);
    }
}
