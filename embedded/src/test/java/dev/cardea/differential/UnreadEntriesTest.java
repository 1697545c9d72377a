package dev.cardea.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Cardinality;
import java.util.List;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Counts and pages that an index answers without reading its elements, over runs of many blocks. */
class UnreadEntriesTest {
    private static final List<Draw.Key> KEYS = List.of(Draw.Key.NUMBER, Draw.Key.REAL, Draw.Key.TEXT, Draw.Key.LONGS);
    private static final CardeaGraph GRAPH = CardeaFactory.open("inmemory");
    private static final GraphTraversalSource g = GRAPH.traversal();

    @BeforeAll
    static void load() {
        CardeaManagement management = GRAPH.openManagement();
        for (Draw.Key key : KEYS) {
            CardeaManagement.IndexBuilder index = management
                    .buildIndex(key.name(), Vertex.class)
                    .addKey(management
                            .makePropertyKey(key.key())
                            .dataType(key.type)
                            .cardinality(key.cardinality)
                            .make());
            (key == Draw.Key.REAL ? index.indexOnly(management.getOrCreateVertexLabel("tug")) : index)
                    .buildCompositeIndex();
        }
        management.commit();
        Draw draw = new Draw(1);
        for (int i = 0; i < 700; i++) {
            Vertex vertex = GRAPH.addVertex(draw.oneIn(4) ? "barge" : "tug");
            KEYS.stream().filter(key -> !draw.oneIn(9)).forEach(key -> vertex.property(key.key(), draw.of(key.values)));
            vertex.property("longs", 1L);
            if (i == 600) {
                GRAPH.tx().commit();
            }
        }
        g.V().limit(20).drop().iterate();
    }

    @AfterAll
    static void close() {
        GRAPH.close();
    }

    @Test
    void areThoseThatAScanFinds() {
        GraphTraversalSource plain = TestGraphs.unoptimised(GRAPH);
        for (int seed = 0; seed < 600; seed++) {
            Draw draw = new Draw(seed);
            Draw.Key key = draw.of(KEYS);
            Object a = draw.of(key.values);
            Object b = draw.of(draw.of(KEYS).values);
            P<Object> test =
                    draw.of(List.of(P.eq(a), P.gt(a), P.gte(a), P.lt(a), P.lte(a), P.between(a, b), P.gt(b), P.neq(a)));
            boolean labelled = draw.oneIn(2);
            Order order = draw.order();
            int low = draw.below(300);
            Function<GraphTraversalSource, GraphTraversal<Vertex, Vertex>> start =
                    source -> (labelled ? source.V().hasLabel("tug") : source.V()).has(key.key(), test);

            assertThat(start.apply(g).count().next())
                    .as("seed %s", seed)
                    .isEqualTo(start.apply(plain).count().next());
            assertThat(start.apply(g).skip(low).toSet())
                    .as("seed %s", seed)
                    .hasSameSizeAs(start.apply(plain).skip(low).toList());
            if (key.cardinality == Cardinality.SINGLE) {
                Function<GraphTraversalSource, List<Object>> page = source -> start.apply(source)
                        .order()
                        .by(key.key(), order)
                        .range(low, low + 90)
                        .values(key.key())
                        .toList();
                assertThat(page.apply(g)).as("seed %s", seed).isEqualTo(page.apply(plain));
            }
        }
    }

    @Test
    void aPageReadsOnlyItsOwnRowsUnlessAnotherTestMayDiscardSome() {
        assertThat(rowsRead(g.V().has("number", P.gte(0)))).isEqualTo(5L);
        assertThat(rowsRead(g.V().has("number", P.gte(0)).has("longs"))).isEqualTo(205L);
    }

    private static Object rowsRead(GraphTraversal<Vertex, Vertex> start) {
        TraversalMetrics profile =
                start.order().by("number").range(200, 205).profile().next();
        return profile.getMetrics(0).getAnnotation("read");
    }
}
