package dev.cardea.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Text;
import dev.cardea.commit.Committer;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.PropertyKey;
import dev.cardea.structure.StandardGraph;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BulkLoadTest {
    @TempDir
    Path folder;

    @Test
    void othersWaitAndThenSeeAllOfIt() throws Exception {
        try (CardeaGraph graph = CardeaFactory.open("inmemory");
                BulkLoad load = BulkLoad.into(graph)) {
            load.addEdge("knows", "a", "b", new Object[0], true);
            CompletableFuture<Long> count = CompletableFuture.supplyAsync(
                    () -> graph.transact(g -> g.V().count().next()));
            assertThatThrownBy(() -> count.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            assertThatThrownBy(graph::newTransaction).hasMessageContaining("until its import has ended");
            assertThatThrownBy(() -> BulkLoad.into(graph)).hasMessageContaining("needs the graph to itself");
            load.commit(fraction -> {});
            assertThat(count.get()).isEqualTo(2);
            assertThatThrownBy(() -> load.addVertex(new Object[0], List.of())).hasMessage("The import has ended");
        }
    }

    @Test
    void anOpenTransactionKeepsItOutAndIsNotHarmed() {
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            graph.addVertex(T.id, "mine");
            Committer committer = ((StandardGraph) graph).engine().committer();
            assertThatThrownBy(() -> committer.seclude(Duration.ofMillis(20)))
                    .hasMessageContaining("needs the graph to itself");
            graph.tx().commit();
            try (BulkLoad load = BulkLoad.into(graph)) {
                assertThat(load.isTaken("mine", false)).isTrue();
                assertThat(load.isTaken("mine", true)).isFalse();
            }
        }
    }

    @Test
    void closingWithoutACommitOrAnInterruptLeavesAWorkingGraph() {
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            try (BulkLoad load = BulkLoad.into(graph)) {
                load.addVertex(new Object[] {T.id, "abandoned"}, List.of());
            }
            try (BulkLoad load = BulkLoad.into(graph)) {
                load.addVertex(new Object[] {T.id, "interrupted"}, List.of());
                Thread.currentThread().interrupt();
                assertThatThrownBy(() -> load.commit(fraction -> {})).hasMessage("The import was interrupted");
                assertThat(Thread.interrupted()).isTrue();
            }
            graph.transact(g -> g.addV().property(T.id, "later").next());
            assertThat(graph.traversal().V().id().toList()).containsExactly("later");
        }
    }

    @Test
    void aReadOnlyGraphRefusesIt() {
        try (CardeaGraph graph = CardeaFactory.build()
                .set("storage.backend", "inmemory")
                .set("storage.read-only", true)
                .open()) {
            assertThatThrownBy(() -> BulkLoad.into(graph)).hasMessageContaining("storage.read-only");
        }
    }

    @Test
    void mixedIndexesHaveItWhenTheCommitReturns() {
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            try (CardeaManagement schema = graph.openManagement()) {
                PropertyKey note =
                        schema.makePropertyKey("note").dataType(String.class).make();
                schema.buildIndex("vertices", Vertex.class).addKey(note).buildMixedIndex("search");
                schema.buildIndex("edges", Edge.class).addKey(note).buildMixedIndex("search");
                schema.commit();
            }
            graph.transact(g ->
                    g.addV().property(T.id, "old").property("note", "rare bird").next());
            // A load waits only seconds for the indexer, whose first batch may take longer on a slow machine.
            ((StandardGraph) graph).engine().mixedIndexes().awaitReachable();
            try (BulkLoad load = BulkLoad.into(graph)) {
                for (int id = 0; id <= 5000; id++) {
                    load.addVertex(new Object[] {T.id, id, "note", id % 2500 == 0 ? "rare fish" : "fish"}, List.of());
                }
                load.addEdge("eats", "old", 7, new Object[] {"note", "rare meal"}, false);
                load.commit(fraction -> {});
            }
            assertThat(((StandardGraph) graph).engine().mixedIndexes().lag()).isZero();
            assertFindsTheRare(graph);
        }
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            assertFindsTheRare(graph);
        }
    }

    private static void assertFindsTheRare(CardeaGraph graph) {
        GraphTraversalSource g = graph.traversal();
        assertThat(g.V().has("note", Text.textContains("rare")).id().toList())
                .containsExactlyInAnyOrder("old", 0L, 2500L, 5000L);
        assertThat(g.E().has("note", Text.textContains("rare")).inV().id().toList())
                .containsExactly(7L);
        assertThat(graph.indexQuery("vertices", "v.note:rare").vertexTotals()).isEqualTo(4);
    }
}
