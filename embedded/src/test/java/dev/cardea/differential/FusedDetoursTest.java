package dev.cardea.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Loops, branches and sacks in the corners that random traversals do not reach: order, bulk and many rounds. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FusedDetoursTest {
    private static final int PORTS = 6;
    private static final CardeaGraph GRAPH = CardeaFactory.open("inmemory");

    private interface Question extends Function<GraphTraversalSource, Traversal<?, ?>> {}

    @BeforeAll
    static void load() {
        List<Vertex> ports = new ArrayList<>();
        for (int i = 0; i < PORTS; i++) {
            ports.add(GRAPH.addVertex("name", "n" + i));
        }
        for (int i = 0; i < PORTS; i++) {
            ports.get(i).addEdge("lane", ports.get((i + 1) % PORTS));
            if (i % 3 != 0) {
                ports.get(i).property("berths", i);
            }
        }
        GRAPH.tx().commit();
    }

    @AfterAll
    static void close() {
        GRAPH.close();
    }

    static Stream<Question> lookingBack() {
        return Stream.of(
                g -> withBerthsInSack(g).coalesce(__.out().count().sack()),
                g -> withBerthsInSack(g).where(__.out().fold().sack().is(0)),
                g -> withBerthsInSack(g).flatMap(__.out().count().coalesce(__.sack())),
                g -> g.V().as("a").select("a", "a").by("name").by("berths"));
    }

    static Stream<Question> mindingBulk() {
        return Stream.of(
                g -> g.V().repeat(__.both()).times(4).addV().fold().V().count(),
                g -> g.V().repeat(__.both()).times(4).values("berths").fold(0, Operator.sum),
                g -> g.V().repeat(__.both())
                        .times(4)
                        .optional(__.out().limit(1))
                        .count());
    }

    static Stream<Question> ordered() {
        return Stream.of(
                g -> byName(g).union(__.local(__.values("name").limit(1)), __.values("berths")),
                g -> byName(g).choose(__.has("berths"), __.coalesce(__.out().count()), __.values("name")),
                g -> byName(g).emit().repeat(__.local(__.out().limit(1))).times(2),
                g -> g.V().limit(1)
                        .repeat(__.local(__.both().order().by("name")))
                        .times(4));
    }

    /** Each would take hours if equal traversers were not merged between rounds. */
    static Stream<Question> manyRounds() {
        return Stream.of(
                g -> g.V().repeat(__.union(__.out(), __.in())).times(45).count(),
                g -> g.V().repeat(__.optional(__.both())).times(45).count(),
                g -> g.V().as("a")
                        .repeat(__.coalesce(__.both()))
                        .times(45)
                        .where(P.neq("a"))
                        .count(),
                g -> g.V().values("berths").repeat(twice()).times(45).count(),
                g -> byName(g).repeat(__.both()).times(45).count(),
                g -> byName(g)
                        .as("a")
                        .repeat(__.both())
                        .times(45)
                        .where(P.neq("a"))
                        .count(),
                g -> g.V().where(nestedLoops(7)).count());
    }

    @ParameterizedTest
    @MethodSource({"lookingBack", "mindingBulk", "ordered", "manyRounds"})
    void answersAsWithoutOptimisation(Question question) {
        assertThat(answer(question, GRAPH.traversal())).isEqualTo(answer(question, TestGraphs.unoptimised(GRAPH)));
    }

    @Test
    void anInterruptEndsBranchesThatReadNothing() {
        GraphTraversal<Vertex, Object> endless = GRAPH.traversal().V().values("berths");
        for (int i = 0; i < 50; i++) {
            endless.union(__.identity(), __.identity());
        }
        // The test of the first result interrupts, so that the interrupt comes in the middle of the run.
        AtomicBoolean first = new AtomicBoolean(true);
        endless.is(new P<>(
                (value, operand) -> {
                    if (first.getAndSet(false)) {
                        Thread.currentThread().interrupt();
                    }
                    return false;
                },
                0));

        assertThatThrownBy(endless::hasNext).isInstanceOf(TraversalInterruptedException.class);
    }

    private static List<?> answer(Question question, GraphTraversalSource g) {
        try {
            return question.apply(g).toList();
        } finally {
            GRAPH.tx().rollback();
        }
    }

    private static GraphTraversal<Vertex, Vertex> withBerthsInSack(GraphTraversalSource g) {
        return g.withSack(0).V().sack(Operator.sum).by("berths");
    }

    private static GraphTraversal<Vertex, Vertex> byName(GraphTraversalSource g) {
        return g.V().order().by("name", Order.desc);
    }

    private static Traversal<Object, Object> twice() {
        return __.union(__.identity(), __.identity());
    }

    private static Traversal<Vertex, Vertex> nestedLoops(int depth) {
        return depth == 0
                ? __.out("none")
                : __.repeat(__.<Vertex>where(nestedLoops(depth - 1))).times(60);
    }
}
