package dev.cardea.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaIndexQuery;
import dev.cardea.CardeaTransaction;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RankedSearchContract {
    private CardeaGraph graph;

    abstract CardeaFactory.Builder configure(CardeaFactory.Builder settings);

    @BeforeAll
    void load() {
        graph = configure(CardeaFactory.build().set("storage.backend", "inmemory"))
                .open();
        SchemaFixture.change(graph, m -> {
            PropertyKey text = m.makePropertyKey("text").dataType(String.class).make();
            m.buildIndex("books", Vertex.class)
                    .addKey(text)
                    .addKey(m.makePropertyKey("the code").dataType(String.class).make(), Mapping.STRING.asParameter())
                    .addKey(m.makePropertyKey("price").dataType(Float.class).make())
                    .addKey(m.makePropertyKey("sold").dataType(Instant.class).make())
                    .addKey(m.getOrCreatePropertyKey("loose"))
                    .buildMixedIndex("search");
            m.buildIndex("reviews", Edge.class).addKey(text).buildMixedIndex("search");
        });
        Vertex a = graph.addVertex(
                T.id,
                "a",
                "text",
                "The sea, the sky and the land",
                "the code",
                "X-1",
                "price",
                9.9f,
                "sold",
                Instant.parse("2020-01-01T00:00:00Z"),
                "loose",
                5);
        Vertex b = graph.addVertex(
                T.id, "b", "text", "Sea! Sea! SEA!", "the code", "x \"2\"", "price", -1f, "loose", "five");
        graph.addVertex(T.id, "c", "text", "A well-known sea: 東京湾", "the code", "Y", "price", 20f);
        graph.addVertex(T.id, "d", "text", "land");
        a.addEdge("cites", b, T.id, "e", "text", "a fine sea story");
        graph.tx().commit();
    }

    @AfterEach
    void endTransaction() {
        graph.tx().rollback();
    }

    @AfterAll
    void close() {
        graph.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "v.text:SEA; abc",
                "sea; abc",
                "v.text:(sky land); ad",
                "v.text:(sky AND land); a",
                "v.text:(+sea -sky); bc",
                "v.text : sky; a",
                "v.text:sea AND NOT v.text:sky; bc",
                "v.text:sky || v.price:20; ac",
                "v.text:\"sea, the SKY\"; a",
                "v.text:\"sea sky\"; ``",
                "v.text:\"sea sky\"~1; a",
                "v.text:well-known; c",
                "v.text:東京; c",
                "v.text:京東; ``",
                "v.text:and; a",
                "v.text:...; ``",
                "v.text:LA*; ad",
                "v.text:s?y; a",
                "v.text:lend~1; ad",
                "v.text:/l.nd/; ad",
                "v.\"the code\":X-1; a",
                "v.the\\ code:x-1; ``",
                "v.\"the code\":\"x \\\"2\\\"\"; b",
                "v.\"the code\":X*; a",
                "v.\"the code\":[X TO Z]; ac",
                "v.price:9.9; a",
                "v.price:\\-1; b",
                "v.price:[-5 TO 9.9]; ab",
                "v.price:{9.9 TO *]; c",
                "v.price:*; abc",
                "v.sold:[2019-12-31 TO 2020-01-02]; a",
                "v.loose:5; a",
                "v.loose:five; b",
                "v.*:(five Y); bc",
                "v.\\*:20; c",
                "*:*; abcd",
                "*:* -v.price:*; d"
            })
    void aQueryFindsItsElements(String query, String expected) {
        assertThat(ids(graph.indexQuery("books", query))
                        .chars()
                        .sorted()
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    @Test
    void resultsComeBestFirstOrInTheOrderAskedFor() {
        assertThat(sea().vertexStream().map(CardeaIndexQuery.Result::getScore))
                .hasSize(3)
                .isSortedAccordingTo(Comparator.reverseOrder())
                .allMatch(score -> score > 0);
        assertThat(ids(sea().limit(1))).isEqualTo("b");
        assertThat(ids(graph.indexQuery("books", "v.text:(sea sky^100)").limit(1)))
                .isEqualTo("a");
        assertThat(ids(sea().orderBy("price", Order.desc))).isEqualTo("cab");
        assertThat(ids(sea().orderBy("the code", Order.asc).offset(1).limit(1))).isEqualTo("c");
        assertThat(List.of(
                        sea().vertexTotals(),
                        sea().offset(2).vertexTotals(),
                        sea().offset(9).vertexTotals(),
                        sea().limit(0).vertexTotals()))
                .containsExactly(3L, 1L, 0L, 0L);
        assertThat(graph.indexQuery("reviews", "$x.text:story")
                        .setElementIdentifier("$x")
                        .edgeStream()
                        .map(hit -> hit.getElement().inVertex().id()))
                .containsExactly("b");
    }

    @Test
    void aCommitIsFoundAtOnceAndWhatTheTransactionLacksIsLeftOut() {
        try (CardeaTransaction older = graph.newTransaction()) {
            graph.transact(g -> g.addV()
                    .property(T.id, "z")
                    .property("text", "sea sea sea sea sea")
                    .next());
            older.vertices("b").next().remove();

            assertThat(ids(sea().limit(1))).isEqualTo("z");
            assertThat(ids(older.indexQuery("books", "sea").limit(2))).isIn("ac", "ca");
        } finally {
            graph.transact(g -> g.V("z").drop().iterate());
        }
    }

    @Test
    void aTraversalCanStartFromASearch() {
        GraphTraversalSource g = graph.traversal();
        Map<String, Object> search = Map.of("index", "books", "query", "v.text:sea");

        assertThat(g.call("cardea.search", search)
                        .with("limit", 1)
                        .select("element")
                        .in("cites")
                        .id()
                        .toList())
                .containsExactly("a");
        assertThat(g.call("cardea.search", search)
                        .with("offset", 1L)
                        .select("score")
                        .toList())
                .isEqualTo(sea().offset(1)
                        .vertexStream()
                        .map(CardeaIndexQuery.Result::score)
                        .toList());
        assertThatThrownBy(
                        () -> g.call("cardea.search", search).with("limti", 1).next())
                .hasMessageContaining("no parameter 'limti'");
        assertThatThrownBy(() -> g.call("cardea.search").next()).hasMessage("cardea.search needs a string as 'index'");
        assertThatThrownBy(() -> g.withStrategies(SubgraphStrategy.build()
                                .vertices(__.has("price"))
                                .create())
                        .call("cardea.search", search)
                        .next())
                .hasMessageContaining("what they hide");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "` `; a query has from 1",
                "text:sea; write the field 'text' as v.KEY",
                "v.txet:sea; does not have the key 'txet'",
                "v.text:(sea; a bracket is not closed",
                "sea); unexpected ) at character 4",
                "v.text:\"sea; unexpected \"",
                "v.text:; it ends too early",
                "sea AND; Cannot search for 'sea AND'",
                "v.text:/[/; Cannot search for",
                "v.price:cheap; 'cheap' is no value or range for a key of type Float",
                "((((((((((((((((sea)))))))))))))))); nest 15 deep"
            })
    void aMalformedQueryIsRefusedInOneLine(String query, String message) {
        assertThatThrownBy(() -> graph.indexQuery("books", query).vertexTotals())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }

    @Test
    void theWrongIndexKindOrOrderIsRefused() {
        assertThatThrownBy(() -> graph.indexQuery("boks", "sea").vertexTotals())
                .hasMessageContaining("[books, reviews]");
        assertThatThrownBy(() -> sea().edgeTotals()).hasMessage("The index 'books' holds vertices");
        assertThatThrownBy(() -> sea().orderBy("text", Order.asc).vertexTotals())
                .hasMessageContaining("cannot order by 'text'");
    }

    private CardeaIndexQuery sea() {
        return graph.indexQuery("books", "v.text:sea");
    }

    private static String ids(CardeaIndexQuery query) {
        return query.vertexStream().map(hit -> (String) hit.getElement().id()).collect(Collectors.joining());
    }
}
