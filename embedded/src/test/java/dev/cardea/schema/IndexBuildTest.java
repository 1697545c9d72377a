package dev.cardea.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.SchemaViolationException;
import dev.cardea.example.GraphOfTheGods;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.Test;

class IndexBuildTest extends SchemaFixture {
    @Test
    void theGodsLoadWithTheirIndexes() {
        GraphOfTheGods.loadWithoutMixedIndex(graph, true);

        assertThat(List.of(g.V().count().next(), g.E().count().next())).containsExactly(12L, 17L);
        assertThat(plan(g.V().has("name", "saturn"))).contains("name");
        assertThat(g.V().has("name", "hercules")
                        .outE("battled")
                        .has("time", P.gt(1))
                        .inV()
                        .values("name")
                        .toList())
                .containsExactlyInAnyOrder("hydra", "cerberus");
        assertThatThrownBy(() -> graph.addVertex("name", "saturn")).isInstanceOf(SchemaViolationException.class);
        assertIndexesEqualScan(graph);
    }

    @Test
    void everyShapeIsWholeWhenCommitReturns() {
        Vertex previous = graph.addVertex();
        for (int i = 0; i < 20_000; i++) {
            Vertex vertex = graph.addVertex(T.label, i % 3 == 0 ? "a" : "b", "n", i * 7919 % 20_000, "m", i % 10);
            vertex.property(VertexProperty.Cardinality.list, "tags", "t" + i % 5);
            vertex.property(VertexProperty.Cardinality.list, "tags", "t" + i % 7);
            vertex.addEdge(i % 2 == 0 ? "even" : "odd", previous, "w", i % 100);
            previous = vertex;
        }
        List<IndexProgress> reports = new ArrayList<>();
        graph.tx().commit();

        CardeaManagement m = graph.openManagement();
        byKey(m, Vertex.class, "n").unique().buildCompositeIndex();
        byKey(m, Vertex.class, "tags")
                .addKey(m.getPropertyKey("m"))
                .indexOnly(m.getVertexLabel("a"))
                .buildCompositeIndex();
        CardeaIndex byWeight = byKey(m, Edge.class, "w").buildCompositeIndex();
        m.buildEdgeIndex(m.getEdgeLabel("odd"), "odd_by_w", Direction.BOTH, m.getPropertyKey("w"));
        assertThat(byWeight.getIndexStatus()).isEqualTo(SchemaStatus.INSTALLED);
        m.commit(reports::add);

        assertThat(byWeight.getIndexStatus()).isEqualTo(SchemaStatus.ENABLED);
        assertThat(reports.stream()
                        .filter(report -> report.fraction() == 1)
                        .map(IndexProgress::index)
                        .distinct())
                .containsExactly("by_n", "by_tags", "by_w", "odd_by_w");
        assertThat(plan(g.V().has("n", 5))).contains("by_n");
        assertThat(g.E().has("w", 7).count().next()).isEqualTo(200);
        assertIndexesEqualScan(graph);
    }
}
