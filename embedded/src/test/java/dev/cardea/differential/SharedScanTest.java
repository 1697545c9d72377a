package dev.cardea.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scans long enough to run on all cores, which the random graphs are too small for. */
class SharedScanTest {
    private static final int VERTICES = 45_000;
    private static final CardeaGraph GRAPH = CardeaFactory.open("inmemory");
    private static final GraphTraversalSource g = GRAPH.traversal();

    @BeforeAll
    static void load() {
        Random random = new Random(3);
        List<Vertex> all = new ArrayList<>();
        for (int i = 0; i < VERTICES; i++) {
            Vertex added =
                    GRAPH.addVertex(T.label, i % 3 == 0 ? "tug" : "barge", "tons", random.nextInt(50), "name", "n" + i);
            all.add(added);
            added.addEdge("tows", all.get(random.nextInt(all.size())), "miles", random.nextInt(9));
        }
        all.get(VERTICES - 1).property("name", 7);
        GRAPH.tx().commit();
    }

    @AfterEach
    void rollBack() {
        GRAPH.tx().rollback();
    }

    @AfterAll
    static void close() {
        GRAPH.close();
    }

    static Stream<Function<GraphTraversalSource, Traversal<?, ?>>> reductions() {
        return Stream.of(
                g -> g.V().has("tons", P.gt(10)).count(),
                g -> g.V().hasLabel("barge").groupCount().by("tons"),
                g -> g.V().hasLabel("tug", "barge")
                        .group()
                        .by("tons")
                        .by(__.in().values("tons").max()),
                g -> g.V().out().in().values("tons").mean(),
                g -> g.V().has("tons", 99).values("tons").sum(),
                g -> g.V().as("a").out().where(P.gt("a")).by("tons").count(),
                g -> g.E().hasLabel("tows").values("miles").sum(),
                g -> g.E().groupCount().by(__.inV().label()),
                g -> g.V().out().dedup().count(),
                g -> g.V().limit(VERTICES - 5).groupCount().by(T.label),
                g -> g.V().group().by("tons").by("name"));
    }

    @ParameterizedTest
    @MethodSource("reductions")
    void answersAsOneThreadDoes(Function<GraphTraversalSource, Traversal<?, ?>> query) {
        assertThat(query.apply(g).toList())
                .isEqualTo(query.apply(TestGraphs.unoptimised(GRAPH)).toList());
    }

    @Test
    void seesTheTransactionsOwnWrites() {
        GRAPH.addVertex("tons", 99);

        assertThat(g.V().has("tons", 99).count().next()).isEqualTo(1);
    }

    @Test
    void aUsersPredicateRunsOnTheCallersThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        P<Object> noting = new P<>((value, operand) -> threads.add(Thread.currentThread()) || value != null, 0);

        assertThat(g.V().where(__.out().has("tons", noting)).count().next()).isEqualTo(VERTICES);

        assertThat(threads).containsExactly(Thread.currentThread());
    }

    @Test
    void aFailureInAnyPartReachesTheCaller() {
        assertThatThrownBy(
                        () -> g.V().has("name", TextP.containing("1")).count().next())
                .isInstanceOf(ClassCastException.class);
    }

    @Test
    void anInterruptEndsEveryPart() throws InterruptedException {
        CompletableFuture<Throwable> outcome = new CompletableFuture<>();
        Traversal<?, ?> endless = g.V().local(
                        __.repeat(__.both().local(__.both().both().both().limit(9)))
                                .times(12))
                .count();
        Thread caller = new Thread(() -> outcome.complete(catchThrowable(endless::next)));

        caller.start();
        caller.join(300);
        caller.interrupt();

        assertThat(outcome.join()).isInstanceOf(TraversalInterruptedException.class);
    }
}
