package dev.cardea.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.SchemaViolationException;
import dev.cardea.differential.TestGraphs;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.text.GremlinText;
import java.util.HashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Traversals at the edges of the rewrites, on a graph big enough for every one of them to act. */
class EdgeCasesTest {
    private static final int LINKED = 20;
    private static final int SEARCHED = 3000;

    private static CardeaGraph graph;

    /** Twenty vertices that all lead to each other and form a chain, and many with a word, each leading to a far one. */
    @BeforeAll
    static void load() {
        graph = CardeaFactory.open("inmemory");
        CardeaManagement management = graph.openManagement();
        management
                .buildIndex("byK", Vertex.class)
                .addKey(management.makePropertyKey("k").dataType(Integer.class).make())
                .unique()
                .buildCompositeIndex();
        management
                .buildIndex("words", Vertex.class)
                .addKey(management.makePropertyKey("t").dataType(String.class).make())
                .buildMixedIndex("search");
        management.makePropertyKey("ratio").dataType(Float.class).make();
        management.commit();
        List<Vertex> linked = IntStream.range(0, LINKED)
                .mapToObj(i ->
                        graph.addVertex(T.label, "k", T.id, "k" + i, "k", i, "one", 1, "tiny", (byte) 1, "done", false))
                .toList();
        for (Vertex from : linked) {
            linked.stream().filter(to -> !to.equals(from)).forEach(to -> from.addEdge("e", to));
            linked.stream().skip(from.<Integer>value("k") + 1L).limit(1).forEach(to -> from.addEdge("next", to));
        }
        linked.get(0).addEdge("e", graph.addVertex(T.id, "leaf"));
        List<Vertex> searched = IntStream.range(0, SEARCHED)
                .mapToObj(i -> graph.addVertex("t", "red"))
                .toList();
        IntStream.range(0, SEARCHED)
                .forEach(i -> searched.get(i).addEdge("far", searched.get((i + SEARCHED / 2) % SEARCHED)));
        graph.tx().commit();
        TestGraphs.awaitSearch(graph);
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    @AfterEach
    void rollBack() {
        graph.tx().rollback();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.V().has('t',textContains('red')).sideEffect(out().property('seen',true)).count()",
                "g.V().has('t',textContains('red')).sideEffect(out().drop()).count()",
                "g.V().has('t',textContains('red')).sideEffect(out().property('t','blue')).count()",
                "g.V('k0').outE('e').where(inV().hasId('k1').count().is(0)).count()",
                "g.V('k0').outE('e').where(inV().hasId('k1').fold()).count()",
                "g.V('k0').outE().otherV().order().by('k').addV().count().V().count()",
                "g.V().hasLabel('k').out('e').optional(out('e').limit(1)).count()",
                "g.V().hasLabel('k').out('e').order().by('k').optional(out('e').limit(1)).count()",
                "g.V().hasLabel('k').out('e').out('e').values('one').fold(0,sum)",
                "g.V().hasLabel('k').out('e').out('e').out('e').values('tiny').sum()",
                "g.V().hasLabel('k').out('e').out('e').out('e').values('k','tiny').mean()",
                "g.V().hasLabel('k').out('e').out('e').union(values('k'),constant(2147483647),constant(0.5d)).mean()",
                "g.withSack(2147483640).V().hasLabel('k').sack(sum).by('k').sack().order()",
                "g.V().order().by('k').has('done',false).sideEffect(out('next').property('done',true)).count()",
                "g.V().hasLabel('k').order().by(id).values('one').sideEffect(V().hasLabel('k').property('one',2)).sum()",
                "g.V('k0').out('e').hasId('k1','k2').addE('e').from(V('k0')).to(V('k2')).count()",
                "g.V('k0').as('a').out('e').out('e').hasId('k0').as('a').select(all,'a')",
                "g.V('k0').as('a').out('e').out('e').as('a').hasId('k0').select(all,'a')",
                "g.V().has('k',within(1.0d,2.5d,3.0f,4L,-0.0d,'5',6.0m)).values('k').order()",
                "g.V().has('k',without(1.0d,2.5d,3.0f,4L,-0.0d,'5')).values('k').order()"
            })
    void answersAsWithoutOptimisation(String gremlin) {
        List<Object> expected =
                Lists.newArrayList(GremlinText.evaluate(gremlin, TestGraphs.unoptimised(graph), new HashMap<>()));
        graph.tx().rollback();

        assertThat(Lists.newArrayList(GremlinText.evaluate(gremlin, graph.traversal(), new HashMap<>())))
                .isNotEmpty()
                .isEqualTo(expected);
    }

    @Test
    void aSearchForPathsEndsAlthoughThereIsNoSecondOne() {
        Supplier<GraphTraversal<Vertex, ?>> paths = () -> graph.traversal()
                .V("k0")
                .repeat(__.out("e").simplePath())
                .until(__.hasId("leaf"))
                .path();
        assertThat(paths.get().toList()).hasSize(1);

        // From anywhere else the paths are countless, and without an index nothing leads the search.
        assertThat(graph.traversal()
                        .V("k0")
                        .repeat(__.out("e").simplePath())
                        .until(__.hasNot("one"))
                        .path()
                        .limit(1)
                        .toList())
                .hasSize(1);
    }

    @Test
    void aListAfterSomeResultsHasTheRest() {
        GraphTraversal<Vertex, Vertex> hops =
                graph.traversal().V().hasLabel("k").out("e").out("e");

        assertThat(hops.next(1300).size() + hops.toList().size()).isEqualTo(LINKED * 19 * 19 + 19);
    }

    @Test
    void aCountHasNoMoreAfterTheCommit() {
        GraphTraversal<Vertex, Long> count = graph.traversal().V().hasLabel("k").count();
        assertThat(count.next()).isEqualTo(LINKED);
        graph.tx().commit();

        assertThat(count.hasNext()).isFalse();
    }

    @Test
    void aChildCanBeUsedAgainButNotForAPathThatItHasShortened() {
        GraphTraversal<Vertex, Vertex> twoOn = __.out("next").out("next");
        assertThat(graph.traversal()
                        .V("k0")
                        .local(twoOn)
                        .aggregate("impure")
                        .id()
                        .toList())
                .containsExactly("k2");
        graph.tx().commit();

        assertThat(graph.traversal().V("k1").local(twoOn).id().toList()).containsExactly("k3");
        assertThatThrownBy(() -> graph.traversal().V("k1").local(twoOn).path().toList())
                .hasMessageContaining("build it anew");
    }

    @Test
    void aRefusedPropertyLeavesNoHalfMadeVertex() {
        GraphTraversalSource g = graph.traversal();
        g.addV("new").property(VertexProperty.Cardinality.single, "k", -1).iterate();

        assertThatThrownBy(() -> g.addV("new")
                        .property(VertexProperty.Cardinality.list, "tag", 1)
                        .property(VertexProperty.Cardinality.single, "k", 1)
                        .iterate())
                .isInstanceOf(SchemaViolationException.class);
        assertThat(g.V().hasLabel("new").values("k").toList()).containsExactly(-1);
        assertThat(g.V().hasLabel("new").count().next()).isEqualTo(1);
    }

    @Test
    void aWholeNumberIsNotRoundedToAFloat() {
        assertThat(graph.addVertex("ratio", 1L << 40).<Float>value("ratio")).isEqualTo(0x1p40f);
        assertThatThrownBy(() -> graph.addVertex("ratio", 1_000_000_000_000L))
                .isInstanceOf(SchemaViolationException.class);
    }
}
