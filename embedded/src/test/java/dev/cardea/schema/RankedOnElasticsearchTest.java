package dev.cardea.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Text;
import dev.cardea.elasticsearch.ElasticsearchServer;
import dev.cardea.elasticsearch.FaultProxy;
import java.time.temporal.ChronoUnit;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

class RankedOnElasticsearchTest extends RankedSearchContract {
    @Override
    CardeaFactory.Builder configure(CardeaFactory.Builder settings) {
        return settings.set(
                        "index.search.hostname", ElasticsearchServer.shared().address())
                .set("index.search.index-name", "ranked");
    }

    @Test
    void anOutageDelaysABuildAndRankingButNoCommitOrTraversal() throws InterruptedException {
        try (FaultProxy proxy = new FaultProxy(ElasticsearchServer.shared());
                CardeaGraph graph = CardeaFactory.build()
                        .set("storage.backend", "inmemory")
                        .set("index.search.hostname", proxy.address())
                        .set("index.search.index-name", "ranked-outage")
                        .open()) {
            graph.addVertex("text", "calm sea");
            proxy.set(FaultProxy.Fault.DOWN);

            SchemaFixture.change(
                    graph, m -> SchemaFixture.byKey(m, Vertex.class, "text").buildMixedIndex("search"));

            assertThat(graph.traversal()
                            .V()
                            .has("text", Text.textContains("sea"))
                            .count()
                            .next())
                    .isEqualTo(1);
            assertThatThrownBy(() -> graph.indexQuery("by_text", "sea").vertexTotals())
                    .hasMessageContaining("cannot rank just now");
            assertThat(ManagementSystem.awaitGraphIndexStatus(graph, "by_text")
                            .timeout(50, ChronoUnit.MILLIS)
                            .call()
                            .getSucceeded())
                    .isFalse();

            proxy.set(FaultProxy.Fault.NONE);
            assertThat(ManagementSystem.awaitGraphIndexStatus(graph, "by_text")
                            .call()
                            .getSucceeded())
                    .isTrue();
            assertThat(graph.indexQuery("by_text", "sea").vertexTotals()).isEqualTo(1);
        }
    }
}
