package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.awaitSearch;
import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.attribute.Text;
import dev.cardea.catalog.IndexDef;
import dev.cardea.engine.Engine;
import dev.cardea.indexer.MixedIndex;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A mixed index goes out of use when it must, and only then. */
class SearchUseTest {
    private final CardeaGraph graph = Graphs.open(Map.of("storage.backend", "inmemory"));

    @BeforeEach
    void create() {
        Graphs.change(graph, schema -> {
            schema.makePropertyKey("t").dataType(String.class).make();
            Graphs.index(schema, "texts", Vertex.class, "t").buildMixedIndex("search");
        });
        Graphs.write(graph, g -> g.addV().property("t", "hello").iterate());
        awaitSearch(graph);
    }

    @AfterEach
    void close() {
        graph.close();
    }

    @Test
    void anIndexServesNobodyFromTheCommitThatDropsIt() {
        Engine engine = engineOf(graph);
        MixedIndex index = Graphs.searchOf(graph);
        CardeaTransaction old = graph.newTransaction();
        long sequence = engine.timeline().latest().sequence();
        assertThat(index.serves(sequence)).isTrue();
        IndexDef dropped = engine.catalog().mixedIndexes().get(0).withState(new IndexDef.Dropped());

        // Not through the management, which would start the removal at once.
        engine.committer().exclusively(draft -> draft.setCatalog(draft.catalog().withIndex(dropped)));

        assertThat(index.serves(sequence)).isFalse();
        Graphs.write(graph, g -> g.V().property("t", "bye").iterate());

        assertThat(old.traversal().V().has("t", Text.textContains("hello")).toList())
                .hasSize(1);
    }

    static List<String> queriesThatLuceneCannotRun() {
        String letters = new Random(1)
                .ints(3000, 0x430, 0x450)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return List.of("v.t:" + letters + "~2", "(v.t:hello^99999999999999999999999)^99999999999999999999999");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queriesThatLuceneCannotRun")
    void aBadQueryFailsAlone(String query) {
        assertThatThrownBy(() -> graph.indexQuery("texts", query).vertexTotals())
                .isInstanceOf(IllegalArgumentException.class);

        assertThat(Graphs.searchOf(graph).trouble()).isNull();
        assertThat(Graphs.searchOf(graph).backend().rank("*:*", List.of(), 10)).hasSize(1);
    }

    @Test
    void aRankedSearchHasALostIndexRebuilt() {
        Graphs.searchOf(graph).backend().drop();

        assertThat(graph.indexQuery("texts", "v.t:hello").vertexTotals()).isEqualTo(1);
    }
}
