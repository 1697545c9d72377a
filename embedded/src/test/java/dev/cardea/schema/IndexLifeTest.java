package dev.cardea.schema;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaTransaction;
import dev.cardea.ConflictException;
import dev.cardea.SchemaViolationException;
import dev.cardea.attribute.Text;
import dev.cardea.draft.Draft;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.testing.Await;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexLifeTest extends SchemaFixture {
    @BeforeEach
    void addData() {
        IntStream.range(0, 100)
                .forEach(i -> graph.addVertex(T.id, "v" + i, "n", i, "pair", i / 2, "text", "word" + i % 10));
        graph.tx().commit();
    }

    @Test
    void janusGraphsScriptForANewIndexRuns() throws Exception {
        CardeaManagement m = graph.openManagement();
        m.buildIndex("byN", Vertex.class).addKey(m.getPropertyKey("n")).buildCompositeIndex();
        m.buildIndex("byText", Vertex.class)
                .addKey(m.getPropertyKey("text"), Mapping.TEXT.asParameter())
                .buildMixedIndex("search");
        m.buildEdgeIndex(m.getOrCreateEdgeLabel("knows"), "byN", Direction.BOTH, Order.desc, m.getPropertyKey("n"));
        m.commitWithoutWaiting();

        for (String name : List.of("byN", "byText")) {
            assertThat(ManagementSystem.awaitGraphIndexStatus(graph, name)
                            .status(SchemaStatus.REGISTERED)
                            .timeout(1, ChronoUnit.MINUTES)
                            .call()
                            .getSucceeded())
                    .isTrue();
            m = graph.openManagement();
            assertThat(m.updateIndex(m.getGraphIndex(name), SchemaAction.REINDEX)
                            .get())
                    .isEqualTo(SchemaStatus.ENABLED);
            m.commit();
            assertThat(ManagementSystem.awaitGraphIndexStatus(graph, name)
                            .status(SchemaStatus.ENABLED)
                            .call()
                            .getSucceeded())
                    .isTrue();
        }

        assertThat(ManagementSystem.awaitRelationIndexStatus(graph, "byN", "knows")
                        .call()
                        .getActualStatus())
                .isEqualTo(SchemaStatus.ENABLED);
        assertThat(plan(g.V().has("n", 7))).contains("byN");
        assertThat(plan(g.V().has("text", Text.textContains("word7")))).contains("byText");
        assertThat(ManagementSystem.awaitGraphIndexStatus(graph, "byN")
                        .status(SchemaStatus.DISABLED)
                        .timeout(10, ChronoUnit.MILLIS)
                        .call()
                        .getSucceeded())
                .isFalse();
        assertThatThrownBy(() ->
                        ManagementSystem.awaitGraphIndexStatus(graph, "absent").call())
                .hasMessage("There is no index 'absent'");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachActionLeadsToItsStatusAndNeverChangesAnAnswer(boolean mixed) throws Exception {
        change(m -> {
            CardeaManagement.IndexBuilder builder = byKey(m, Vertex.class, "pair");
            Index unused = mixed ? builder.buildMixedIndex("search") : builder.buildCompositeIndex();
        });
        long expected = 2;
        for (String step :
                "REGISTER_INDEX:ENABLED DISABLE_INDEX:DISABLED ENABLE_INDEX:ENABLED DISABLE_INDEX:DISABLED REINDEX:ENABLED DISCARD_INDEX:DISCARDED REINDEX:ENABLED MARK_DISCARDED:DISCARDED ENABLE_INDEX:ENABLED"
                        .split(" ", -1)) {
            SchemaStatus status = SchemaStatus.valueOf(step.substring(step.indexOf(':') + 1));
            graph.addVertex("pair", 7);
            graph.tx().commit();
            CardeaManagement m = graph.openManagement();
            m.updateIndex(m.getGraphIndex("by_pair"), SchemaAction.valueOf(step.substring(0, step.indexOf(':'))))
                    .get();
            m.commit();

            assertThat(ManagementSystem.awaitGraphIndexStatus(graph, "by_pair")
                            .status(status)
                            .call()
                            .getActualStatus())
                    .as(step)
                    .isEqualTo(status);
            assertThat(plan(g.V().has("pair", 7)).contains("by_pair"))
                    .as(step)
                    .isEqualTo(status == SchemaStatus.ENABLED);
            assertThat(g.V().has("pair", 7).count().next()).as(step).isEqualTo(++expected);
        }
        try (CardeaTransaction older = graph.newTransaction()) {
            change(m -> m.drop(m.getGraphIndex("by_pair")));
            assertThat(graph.openManagement().containsGraphIndex("by_pair")).isFalse();
            awaitNoTraceOfIndexes();

            assertThat(older.traversal().V().has("pair", 7).count().next()).isEqualTo(expected);
        }
    }

    @Test
    void aUniqueIndexOverDuplicatesNamesThemAndIsDropped() {
        assertThatThrownBy(() ->
                        change(m -> byKey(m, Vertex.class, "pair").unique().buildCompositeIndex()))
                .isInstanceOf(SchemaViolationException.class)
                .hasMessageContainingAll(
                        "'by_pair' could not be built and is dropped", "pair=0", "vertex v0", "vertex v1", "pair=4");

        assertThat(graph.openManagement().containsGraphIndex("by_pair")).isFalse();
        awaitNoTraceOfIndexes();
    }

    @Test
    void aFailureThatNobodyWaitedForStaysInSightUntilItIsMended() throws Exception {
        CardeaManagement m = graph.openManagement();
        CardeaIndex index = byKey(m, Vertex.class, "pair").unique().buildCompositeIndex();
        m.commitWithoutWaiting();

        assertThat(ManagementSystem.awaitGraphIndexStatus(graph, "by_pair").call())
                .extracting(GraphIndexStatusReport::succeeded, GraphIndexStatusReport::actualStatus)
                .containsExactly(false, SchemaStatus.FAILED);
        assertThat(graph.openManagement().printIndexes()).contains("FAILED", "vertex v0");
        assertThatThrownBy(() -> m.getIndexJobStatus(index).get())
                .isInstanceOf(ExecutionException.class)
                .hasMessageContaining("vertex v1");

        g.V().has("n", P.gt(0)).properties("pair").drop().iterate();
        change(again -> again.applyJson(again.toJson()));
        assertThat(index.getIndexStatus()).isEqualTo(SchemaStatus.ENABLED);
        assertIndexesEqualScan(graph);
    }

    @Test
    void valuesThatOnlyShareATermAreNoDuplicates() {
        graph.addVertex("long", "x".repeat(1000) + "a");
        graph.addVertex("long", "x".repeat(1000) + "b");

        change(m -> byKey(m, Vertex.class, "long").unique().buildCompositeIndex());

        assertIndexesEqualScan(graph);
    }

    @Test
    void anOpenTransactionStallsNothingAndIsIndexedAndCheckedWhenItCommits() {
        CardeaTransaction fresh = graph.newTransaction();
        fresh.addVertex("n", 1000);
        fresh.vertices("v5").next().property("n", 1005);
        CardeaTransaction duplicate = graph.newTransaction();
        duplicate.addVertex("n", 7);

        change(m -> byKey(m, Vertex.class, "n").unique().buildCompositeIndex());
        fresh.commit();

        assertThatThrownBy(duplicate::commit)
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("n=7");
        assertIndexesEqualScan(graph);
    }

    @Test
    void anIndexWithNothingToCoverIsEnabledByItsOwnCommit() {
        long commit = engineOf(graph).timeline().latest().sequence();
        CardeaManagement m = graph.openManagement();
        List<CardeaIndex> indexes = List.of(
                byKey(m, Vertex.class, "fresh").buildCompositeIndex(),
                byKey(m, Edge.class, "n").buildCompositeIndex(),
                byKey(m, Vertex.class, "pair")
                        .indexOnly(m.makeVertexLabel("fresh").make())
                        .buildCompositeIndex());

        m.commitWithoutWaiting();

        assertThat(indexes).extracting(Index::getIndexStatus).containsOnly(SchemaStatus.ENABLED);
        assertThat(engineOf(graph).timeline().latest().sequence()).isEqualTo(commit + 1);
    }

    @Test
    void aMixedIndexFollowsANewKeyAndANewType() {
        change(m -> byKey(m, Vertex.class, "text").buildMixedIndex("search"));

        change(m -> m.addIndexKey(m.getGraphIndex("by_text"), m.getPropertyKey("n")));
        assertThat(graph.indexQuery("by_text", "v.text:word3 AND v.n:[50 TO *]").vertexTotals())
                .isEqualTo(5);

        change(m -> m.makePropertyKey("n").dataType(Integer.class).make());
        assertThat(graph.indexQuery("by_text", "v.text:word3")
                        .orderBy("n", Order.desc)
                        .limit(2)
                        .vertexStream()
                        .map(hit -> hit.element().id()))
                .containsExactly("v93", "v83");
    }

    private void awaitNoTraceOfIndexes() {
        Await.until(
                "the schema has no index",
                () -> engineOf(graph).catalog().indexes().isEmpty());
        try (Snapshot snapshot = engineOf(graph).timeline().acquire()) {
            assertThat(IntStream.range(1, snapshot.catalog().nextIndexId()))
                    .isNotEmpty()
                    .noneMatch(id -> entries(new Draft(snapshot), id).next());
        }
    }
}
