package dev.cardea.optimizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.cardea.CardeaException;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Text;
import dev.cardea.differential.TestGraphs;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.PropertyKey;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.EdgeLabelVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rewrite, where it fires and where it must not. */
class PlanTest {
    private static final CardeaGraph GRAPH = CardeaFactory.open("inmemory");
    private static final GraphTraversalSource g = GRAPH.traversal();

    @BeforeAll
    static void load() {
        CardeaManagement management = GRAPH.openManagement();
        PropertyKey code =
                management.makePropertyKey("code").dataType(Integer.class).make();
        PropertyKey tons =
                management.makePropertyKey("tons").dataType(Integer.class).make();
        PropertyKey crew =
                management.makePropertyKey("crew").dataType(Integer.class).make();
        PropertyKey note =
                management.makePropertyKey("note").dataType(String.class).make();
        management.buildIndex("byCode", Vertex.class).addKey(code).unique().buildCompositeIndex();
        management.buildIndex("byTons", Vertex.class).addKey(tons).buildCompositeIndex();
        management.buildIndex("byCrew", Vertex.class).addKey(crew).buildCompositeIndex();
        management.buildIndex("notes", Vertex.class).addKey(note).buildMixedIndex("search");
        management.buildEdgeIndex(management.makeEdgeLabel("tows").make(), "towsByTons", Direction.OUT, tons);
        management.commit();
        Vertex hub = GRAPH.addVertex(T.label, "tug", "code", -1);
        for (int i = 0; i < 4000; i++) {
            hub.addEdge(
                    "tows",
                    GRAPH.addVertex(
                            T.label, "barge", "code", i, "tons", i % 100, "crew", i % 4, "note", "word" + i % 500),
                    "tons",
                    i);
        }
        GRAPH.tx().commit();
        TestGraphs.awaitSearch(GRAPH);
    }

    @AfterAll
    static void close() {
        GRAPH.close();
    }

    static Stream<Arguments> plans() {
        return Stream.of(
                plan(
                        "conditions join and fold",
                        g.V().has("code", 1).identity().has("tons", 1),
                        "[CardeaGraphStep(vertex,[code.eq(1), tons.eq(1)],index byCode)]"),
                plan(
                        "labels stay",
                        g.V().as("a").has("code", 1).as("b"),
                        "[CardeaGraphStep(vertex,[code.eq(1)],index byCode)@[a, b]]"),
                plan(
                        "an order and a range fold",
                        g.V().has("tons", P.gt(5))
                                .order()
                                .by("tons", Order.desc)
                                .range(2, 5),
                        "[CardeaGraphStep(vertex,[tons.gt(5)],order[tons desc],range(2,5),index byTons in order)]"),
                plan(
                        "a condition does not pass a range",
                        g.V().limit(5).has("code", 1),
                        "[CardeaGraphStep(vertex,range(0,5),scan), FusedStep([filter(code.eq(1))])]"),
                plan(
                        "a range does not fold in mid-traversal",
                        g.inject(1, 2).V().has("code", 1).limit(1),
                        "[InjectStep([1, 2]), CardeaGraphStep(vertex,[code.eq(1)],index byCode), RangeGlobalStep(0,1)]"),
                plan(
                        "branches in two stores",
                        g.V().or(__.has("code", 1), __.has("note", Text.textContains("word7"))),
                        "union[index byCode, search notes]"),
                plan("no union with a branch that scans", g.V().or(__.has("code", 1), __.has("other", 1)), ",scan)"),
                plan("the index with fewer rows", g.V().has("crew", 1).has("tons", 5), ",index byTons)"),
                plan(
                        "two broad indexes intersect",
                        g.V().has("crew", 1).has("tons", P.lt(30)),
                        "intersection[index byCrew, index byTons]"),
                plan(
                        "a label with fewer rows than the index",
                        g.V().hasLabel("tug").has("crew", 1),
                        "label scan"),
                plan(
                        "a test of the row goes first",
                        g.V().where(__.out()).has("code", 1),
                        "[CardeaGraphStep(vertex,[code.eq(1)],index byCode), FusedStep([filter(hasEdge(OUT,[]))])]"),
                plan(
                        "but not one that may throw",
                        g.V().where(__.out()).has("note", TextP.containing("a")),
                        "FusedStep([filter(hasEdge(OUT,[])), filter(note.containing(a))])"),
                plan(
                        "nor past dedup",
                        g.V().dedup().by("tons").has("code", 1),
                        "FusedStep([dedup(tons), filter(code.eq(1))])"),
                plan(
                        "a hop tests its edges",
                        g.V(1).outE("tows").has("tons", 1).inV(),
                        "FusedStep([out[tows] by tons.eq(1)],index towsByTons)"),
                plan(
                        "but not with an index of the other direction",
                        g.V(1).inE("tows").has("tons", 1).outV(),
                        "FusedStep([in[tows] by tons.eq(1)])"),
                plan(
                        "an edge with a test is looked for",
                        g.V(1).where(__.outE().has("other", 1)),
                        "filter([outE[] by other.eq(1)])"),
                plan("the near end is no hop", g.V(1).outE().outV(), "FusedStep([outE[], outV])"),
                plan("nor is one end of both", g.V(1).bothE().inV(), "FusedStep([bothE[], inV])"),
                plan("a neighbour is sought", g.V(1).outE().where(__.inV().hasId(7)), "outE[] toward ~id.eq(7)"),
                plan("but not the near end", g.V(1).outE().where(__.outV().hasId(7)), "FusedStep([outE[], filter("),
                plan(
                        "a count is a degree",
                        g.V(1).outE("tows").inV().count(),
                        "FusedStep([degree(OUT,[tows]), count])"),
                plan(
                        "but not past a test",
                        g.V(1).outE().has("other", 1).count(),
                        "FusedStep([outE[] by other.eq(1), count])"),
                plan(
                        "a limit passes a map to an order",
                        g.V(1).out().order().by("tons").valueMap().limit(3),
                        "order[tons asc] top 3, range(0,3), map(valueMap[])"),
                plan(
                        "but not values",
                        g.V(1).out().order().by("tons").values("note").limit(3),
                        "order[tons asc], values[note], range(0,3)"),
                plan(
                        "an index lists a vertex's first edges",
                        g.V(1).outE("tows").order().by("tons").limit(3),
                        "index towsByTons"),
                plan(
                        "but not all of them",
                        g.V(1).outE("tows").order().by("tons"),
                        "FusedStep([outE[tows], order[tons asc]])"),
                plan(
                        "a later hop gathers",
                        g.V(1).repeat(__.both()).times(3),
                        "FusedStep([both[], gather, both[], gather, both[]])"),
                plan("so does a step with children", g.V().out().group("x").by("tons"), "FusedStep([out[], gather])"),
                plan(
                        "but not one whose child has a side effect",
                        g.V().out().local(__.aggregate("x")),
                        "FusedStep([out[]])"),
                plan(
                        "not after an order",
                        g.V().order().by(T.id).out().out().out(),
                        "order[ID asc], out[], out[], out[]"),
                plan("nor before a write", g.V(1).out().out().out().addV(), "FusedStep([out[], out[], out[]])"),
                plan(
                        "a run keeps its own path",
                        g.V(1).out().path().by("code"),
                        "FusedStep([note(#0), out[], note(#1), map(path[#0.code, #1.code])])]"),
                plan(
                        "but not one whose length varies",
                        g.V(1).optional(__.out()).path(),
                        "PathStep"),
                plan(
                        "nor for a later step",
                        g.V(1).out().out().barrier().path(),
                        "FusedStep([out[]]), FusedStep([out[]]), NoOp"),
                plan(
                        "a run notes the labels that it asks for",
                        g.V(1).as("a").out().as("b").out().select("b"),
                        "FusedStep([out[], note(#1), out[], recall(#1)])]"),
                plan(
                        "but not for a later step",
                        g.V(1).out().as("a").out().barrier().select("a"),
                        "FusedStep([out[]])@[a], FusedStep([out[]])"),
                plan(
                        "nor one that a side effect hides",
                        g.withSideEffect("a", 1).V(1).as("a").out().select("a"),
                        "SelectOneStep"),
                plan("nor one that a map may hide", g.V(1).as("a").project("a").select("a"), "SelectOneStep"),
                plan(
                        "a run keeps its own sack",
                        g.withSack(0).V(1).outE().sack(Operator.sum).by("tons").sack(),
                        "FusedStep([outE[], note(sack0=sum(0,tons)), map(sack0)])"),
                plan(
                        "but not one that merges",
                        g.withSack(0, Operator.sum).V(1).outE().sack(),
                        "SackStep"),
                plan(
                        "the ends of noted edges are not gathered",
                        g.withSack(0)
                                .V(1)
                                .outE()
                                .sack(Operator.sum)
                                .by("time")
                                .inV()
                                .out()
                                .sack(),
                        "inV, out[]"),
                plan("a neighbour is sought by its properties", g.V(1).out().has("code", 7), "out[] toward code.eq(7)"),
                plan(
                        "but not where a write may change them",
                        g.V(1).out().has("code", 7).property("code", 8),
                        "FusedStep([out[], filter("),
                plan("nor past a limit", g.V(1).out().limit(2).has("code", 7), "FusedStep([out[], range("),
                plan(
                        "a labelled neighbour is sought",
                        g.V(1).as("a").out().out().where(P.eq("a")),
                        "out[] toward #0"),
                plan(
                        "but not one that the hop itself finds",
                        g.V(1).out().as("a").where(P.eq("a")),
                        "FusedStep([out[], note(#1)"),
                plan(
                        "branches run in place",
                        g.V(1).union(__.out(), __.in()).count(),
                        "FusedStep([each[[out[]], [in[]]], count])"),
                plan(
                        "but not those that see all traversers",
                        g.V(1).out().union(__.out().limit(1), __.in()),
                        "UnionStep"),
                plan(
                        "a loop that emits runs in rounds",
                        g.V(1).repeat(__.out()).emit().times(3),
                        "FusedStep([rounds(3,[out[]],emit [])])"),
                plan(
                        "but not one that yields its last round twice",
                        g.V(1).times(3).repeat(__.out()).emit(),
                        "RepeatStep("),
                plan(
                        "a range in a loop stays",
                        g.V(1).repeat(__.out().limit(1)).times(2),
                        "FusedStep([out[]]), RangeGlobalStep(0,1)"),
                plan(
                        "simple paths are searched for",
                        g.V(1).repeat(__.out().simplePath())
                                .until(__.has("code", 7))
                                .path(),
                        "PathSearchStep(simple paths along out[] to code.eq(7))"),
                plan(
                        "but not other paths",
                        g.V(1).repeat(__.out()).until(__.has("code", 7)).path(),
                        "RepeatStep("),
                plan(
                        "a match starts from an index",
                        g.V().match(__.as("a").has("code", 1), __.as("a").out().as("b")),
                        "index byCode"),
                plan(
                        "a verification finds its hops",
                        g.withStrategies(EdgeLabelVerificationStrategy.build().create())
                                .V(1)
                                .out("tows"),
                        "VertexStep(OUT,[tows],vertex)"));
    }

    private static Arguments plan(String name, Traversal<?, ?> traversal, String plan) {
        return Arguments.of(name, traversal, plan);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("plans")
    void plans(String name, Traversal<?, ?> traversal, String plan) {
        String explained = Iterables.getLast(traversal.explain().getStrategyTraversals())
                .getValue1()
                .toString();
        traversal.asAdmin().applyStrategies();

        assertThat(traversal.toString()).as(name).contains(plan).isEqualTo(explained);
    }

    @Test
    void aProfileNamesTheIndexAndCountsRows() {
        Metrics metrics =
                g.V().has("tons", 5).has("code", P.neq(5)).profile().next().getMetrics(0);

        assertThat(metrics.getAnnotations())
                .containsEntry("index", "byTons")
                .containsEntry("estimated", 40L)
                .containsEntry("read", 40L)
                .containsEntry("discarded", 1L);
    }

    @Test
    void readingStopsAtALimit() {
        assertThat(g.V().has("tons", P.gt(5))
                        .order()
                        .by("tons")
                        .limit(3)
                        .profile()
                        .next()
                        .getMetrics(0)
                        .getAnnotations())
                .containsEntry("read", 3L);
        assertThat(g.V().hasLabel("barge")
                        .limit(3)
                        .profile()
                        .next()
                        .getMetrics(0)
                        .getAnnotations())
                .containsEntry("read", 3L);
    }

    @Test
    void aScanThatAnIndexCouldServeIsRefusedOnRequest() {
        Configuration settings = TestGraphs.inMemory();
        settings.setProperty("query.force-index", true);
        try (CardeaGraph strict = CardeaFactory.open(settings)) {
            strict.addVertex("hue", "red");

            assertThat(strict.traversal().V().count().next()).isEqualTo(1);
            assertThatThrownBy(() -> strict.traversal().V().has("hue", "red").toList())
                    .isInstanceOf(CardeaException.class)
                    .hasMessageContaining(
                            "mgmt.buildIndex(\"vertex_by_hue\", Vertex.class).addKey(mgmt.getOrCreatePropertyKey(\"hue\")).buildCompositeIndex()");
        }
    }

    @Test
    void aScanThatKeepsFewIsAdvisedOnce() {
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            IntStream.range(0, 10_000).forEach(i -> graph.addVertex("serial", i));
            System.setErr(new PrintStream(log, true, UTF_8));
            assertThat(graph.traversal().V().has("serial", P.gte(0)).count().next())
                    .isEqualTo(10_000);
            assertThat(log.toString(UTF_8)).doesNotContain("vertex_by_serial");

            IntStream.range(0, 2)
                    .forEach(i -> graph.traversal().V().has("serial", i).toList());
        } finally {
            System.setErr(standardError);
        }
        assertThat(log.toString(UTF_8)).containsOnlyOnce("mgmt.buildIndex(\"vertex_by_serial\", Vertex.class)");
    }

    @Test
    void aKeyThatIsFirstWrittenDuringAQueryIsSeen() {
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            IntStream.range(0, 3).forEach(i -> graph.addVertex());
            Iterator<Vertex> unseen = graph.traversal().V().hasNot("seen");
            unseen.next();
            graph.traversal().V().property("seen", true).iterate();

            assertThat(unseen).isExhausted();
        }
    }
}
