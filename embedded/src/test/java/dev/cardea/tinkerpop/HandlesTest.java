package dev.cardea.tinkerpop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.cardea.CardeaTransaction;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValue;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which transaction an element or an iterator belongs to. */
class HandlesTest extends OnDisk {
    private final Vertex v = graph.addVertex("name", "v");
    private final Vertex w = graph.addVertex("name", "w");

    @BeforeEach
    void commit() {
        graph.tx().commit();
    }

    @Test
    void anElementOutlivesItsTransactionAndReadsTheNextOne() {
        Edge edge = v.addEdge("to", w, "n", 1);
        graph.tx().commit();
        graph.transact(other ->
                other.E().property("n", 2).outV().property("name", "renamed").next());

        assertThat(edge.<Integer>value("n")).isEqualTo(2);
        assertThat(v.<String>value("name")).isEqualTo("renamed");
    }

    @Test
    void anIdNeedsNoTransaction() {
        Vertex chosen = graph.addVertex(T.id, "chosen");
        v.addEdge("to", chosen);
        graph.tx().commit();
        Edge edge = g.E().next();
        Vertex reached = g.V(v).out().next();
        graph.close();

        assertThat(List.of(chosen.id(), reached.id(), edge.inVertex().id())).containsOnly("chosen");
    }

    @Test
    void anIteratorIgnoresElementsCreatedAfterItOpened() {
        v.addEdge("to", w);

        assertThat(g.V().addV().count().next()).isEqualTo(2);
        assertThat(g.E().outV().addE("to").to(w).count().next()).isEqualTo(1);
        assertThat(g.V(v).out().addE("to").from(v).count().next()).isEqualTo(2);
        assertThat(g.V().has("name").addV().property("name", "new").count().next())
                .isEqualTo(2);
    }

    @Test
    void anIteratorThrowsOnceItsTransactionHasEnded() {
        v.addEdge("to", w);
        v.addEdge("to", w);
        List<Iterator<?>> started = List.of(
                graph.vertices(), v.edges(Direction.OUT), g.V(), g.V(v).outE().id(), g.E());
        started.forEach(Iterator::next);
        graph.tx().commit();

        for (Iterator<?> iterator : started) {
            assertThatThrownBy(iterator::hasNext)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("has ended");
        }
    }

    @Test
    void aThreadedTransactionIsSharedByThreadsAndHiddenUntilItCommits() {
        Graph shared = graph.tx().createThreadedTx();
        CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(
                                () -> IntStream.range(0, 500).forEach(i -> shared.addVertex("new")),
                                work -> new Thread(work).start()))
                        .limit(4)
                        .toArray(CompletableFuture[]::new))
                .join();
        assertThat(g.V().hasLabel("new").count().next()).isZero();

        shared.tx().commit();
        assertThat(g.V().hasLabel("new").count().next())
                .as("in the transaction that was open")
                .isZero();
        graph.tx().rollback();
        assertThat(g.V().hasLabel("new").id().toSet()).hasSize(2000);
    }

    @Test
    void anElementOfAnEndedThreadedTransactionResolvesInTheThreads() {
        Vertex made;
        try (CardeaTransaction tx = graph.newTransaction()) {
            made = tx.addVertex();
            tx.commit();
        }
        made.addEdge("to", v);

        atEachStage(() -> assertThat(g.V(made).out().toList()).containsExactly(v));
    }

    interface Linking {
        Traversal<?, Edge> link(GraphTraversalSource g, Vertex from, Vertex to);
    }

    static Stream<Named<Linking>> waysToBringInAHandle() {
        return Stream.of(
                named("from, to", (g, a, b) -> g.addE("x").from(a).to(b)),
                named("from, in the middle", (g, a, b) -> g.V(b).addE("x").from(a)),
                named("to, in the middle", (g, a, b) -> g.V(a).addE("x").to(b)),
                named(
                        "variables",
                        (g, a, b) -> g.addE("x").from(GValue.of("a", a)).to(GValue.of("b", b))),
                named("a variable in the middle", (g, a, b) -> g.V(a).addE("x").to(GValue.of("b", b))),
                named("inject", (g, a, b) -> g.inject(a).addE("x").to(b)),
                named(
                        "inject, in the middle",
                        (g, a, b) -> g.V(a).limit(0).inject(a).addE("x").to(b)),
                named(
                        "a property",
                        (g, a, b) ->
                                g.inject(a.property("name")).element().addE("x").to(b)),
                named(
                        "nested",
                        (g, a, b) -> g.inject(List.of(Map.of("a", a, "b", Set.of(b))))
                                .unfold()
                                .addE("x")
                                .from(__.select("a"))
                                .to(__.select("b").unfold())),
                named(
                        "side effects",
                        (g, a, b) -> g.withSideEffect("a", a)
                                .withSideEffect("b", b)
                                .addE("x")
                                .from("a")
                                .to("b")),
                named(
                        "a sack",
                        (g, a, b) -> g.withSack(a).inject(1).sack().addE("x").to(b)),
                named("mergeE", (g, a, b) -> g.mergeE(Map.of(T.label, "x", Direction.OUT, a, Direction.IN, b))),
                named(
                        "mergeE on create",
                        (g, a, b) -> g.mergeE(Map.of(T.label, "x"))
                                .option(Merge.onCreate, Map.of(Direction.OUT, a, Direction.IN, b))));
    }

    @ParameterizedTest
    @MethodSource("waysToBringInAHandle")
    void aTraversalWritesInItsOwnTransactionWhereverItsHandlesCameFrom(Linking linking) {
        try (CardeaTransaction tx = graph.newTransaction()) {
            linking.link(tx.traversal(), v, w).next().property("in", "threaded");
            graph.tx().rollback();
            tx.commit();
        }
        assertThat(g.V(v).outE("x").values("in").toList()).containsExactly("threaded");

        g.E().drop().iterate();
        try (CardeaTransaction tx = graph.newTransaction()) {
            linking.link(g, tx.vertices(v).next(), tx.vertices(w).next()).next().property("in", "the thread's");
        }
        atEachStage(() -> assertThat(g.V(v).outE("x").values("in").toList()).containsExactly("the thread's"));
    }

    @Test
    void aTraversalReadsAndRemovesInItsOwnTransaction() {
        Edge edge = v.addEdge("to", w, "n", 1);
        graph.tx().commit();
        try (CardeaTransaction tx = graph.newTransaction()) {
            tx.traversal().inject(v).property("name", "changed").iterate();
            tx.traversal().inject(edge.property("n")).drop().iterate();
            assertThat(tx.traversal().inject(v, edge).values().toList()).containsExactly("changed");
            assertThat(g.inject(v, edge).values().toList()).containsExactly("v", 1);
        }
    }
}
