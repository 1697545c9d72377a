package dev.cardea.elasticsearch;

import static dev.cardea.elasticsearch.Backends.fill;
import static dev.cardea.elasticsearch.Backends.ids;
import static dev.cardea.search.SearchSamples.FIELDS;
import static dev.cardea.search.SearchSamples.KEYWORD;
import static dev.cardea.search.SearchSamples.TEXT;
import static dev.cardea.search.SearchSamples.document;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.cardea.CardeaException;
import dev.cardea.search.Field;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.ScoredHit;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchUnavailableException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the contract leaves to this backend, on a real server that an operator also has a hand in. */
final class ElasticsearchIndexTest {
    private final ElasticsearchServer server = ElasticsearchServer.shared();
    private final SearchBackend backend = Backends.open(
            server.address(), "index-name", "own", "elasticsearch.create.ext.index.number_of_replicas", "3");
    private final SearchIndex index = backend.index("a", FIELDS);

    @AfterEach
    void clean() {
        backend.close();
        server.deleteIndexes("own");
    }

    @ParameterizedTest
    @CsvSource({"own_a,unused", "own_a.data,unused", "own_a.data,own_a", "own_theirs,own_a", "own_theirs,own_a.data"})
    void leavesAnIndexThatItDidNotCreate(String name, String alias) {
        server.send("PUT", "/" + name, "{\"aliases\":{\"" + alias + "\":{}}}");
        server.send("PUT", "/" + name + "/_doc/1?refresh", "{\"theirs\":1}");
        String before = server.send("GET", "/" + name, "");

        assertThat(index.watermark()).isEmpty();
        assertThatThrownBy(index::create)
                .isInstanceOf(SearchUnavailableException.class)
                .hasMessageContaining("that Cardea did not create");
        assertThatThrownBy(() -> index.checkpoint(1)).isInstanceOf(CardeaException.class);
        index.drop();

        assertThat(server.indexes("own")).containsExactly(name);
        assertThat(server.send("GET", "/" + name, "")).isEqualTo(before);
        assertThat(server.send("GET", "/" + name + "/_doc/1", "")).contains("\"theirs\":1");
    }

    @Test
    void noWriteBringsBackADeletedIndex() {
        fill(index);
        server.deleteIndexes("own");

        assertThatThrownBy(() -> index.write(List.of(), new long[] {1}, 2)).isInstanceOf(IndexLostException.class);
        assertThatThrownBy(() -> index.write(List.of(document(2, KEYWORD, "b")), new long[] {1}, 2))
                .isInstanceOf(IndexLostException.class);
        assertThat(server.indexes("own")).isEmpty();
    }

    @Test
    void anIndexWithoutItsAliasIsBuiltAgain() {
        fill(index);
        server.send("DELETE", "/own_a.data/_alias/own_a", "");

        assertThat(index.watermark()).isEmpty();
        fill(index);
        assertThat(ids(index)).containsExactly(1);
    }

    @Test
    void anIndexOfOtherFieldsHasNoWatermark() {
        fill(index);

        assertThat(backend.index("a", Lists.reverse(FIELDS)).watermark()).hasValue(1);
        assertThat(backend.index("a", List.of(KEYWORD)).watermark()).isEmpty();
    }

    @Test
    void anIndexThatIsAheadOfTheStoreIsLost() {
        fill(index);
        index.write(List.of(document(1, KEYWORD, "future")), new long[0], 9);

        assertThatThrownBy(() -> index.write(List.of(document(1, KEYWORD, "now")), new long[0], 2))
                .isInstanceOf(IndexLostException.class);
        assertThat(index.watermark()).isEmpty();
        fill(index);
        assertThat(index.watermark()).hasValue(1);
    }

    @Test
    void aBlockedOrClosedIndexIsUnavailable() {
        fill(index);
        server.send("PUT", "/own_a/_settings", "{\"index.blocks.write\":true}");
        assertThatThrownBy(() -> index.write(List.of(), new long[] {1}, 2))
                .isInstanceOf(SearchUnavailableException.class)
                .hasMessageContaining("cluster_block_exception");

        server.send("POST", "/own_a.data/_close?wait_for_active_shards=1", "");
        assertThatThrownBy(() -> ids(index)).isInstanceOf(SearchUnavailableException.class);
        assertThatThrownBy(() -> index.rank("k1:first", List.of(), 1)).isInstanceOf(SearchUnavailableException.class);
    }

    @Test
    void takesIndexSettingsAndMoreThanAThousandFields() {
        List<Field> many = IntStream.range(0, 1100)
                .mapToObj(i -> new Field("k" + i, Field.Kind.KEYWORD))
                .toList();
        SearchIndex wide = backend.index("wide", many);
        fill(wide);

        assertThat(wide.watermark()).hasValue(1);
        assertThat(server.send("GET", "/own_wide/_settings", "")).contains("\"number_of_replicas\":\"3\"");
    }

    @Test
    void ranksBareWordsAndRefusesRunawayQueries() {
        fill(index);
        index.write(List.of(document(2, TEXT, "first light")), new long[0], 2);
        index.refresh();

        assertThat(index.rank("First", List.of(), 5)).extracting(ScoredHit::id).containsExactly(2L);
        assertThat(index.rank("k1:*", List.of(), 5)).extracting(ScoredHit::id).containsExactly(1L);
        assertThat(index.rank("t1:\"light first\"~2", List.of(), 5)).hasSize(1);
        assertThat(index.rank("-k1:first", List.of(), 5)).isEmpty();
        assertThat(index.rank("t1:\" \"", List.of(), 5)).isEmpty();
        for (String query : List.of(
                "(a ".repeat(50) + ")".repeat(50),
                "(".repeat(100_000),
                "t1:/[ab]*a[ab]{99}/",
                "t1:a ".repeat(2000),
                "")) {
            assertThatThrownBy(() -> index.rank(query, List.of(), 5))
                    .isInstanceOf(IllegalArgumentException.class)
                    .message()
                    .hasLineCount(1)
                    .hasSizeLessThan(500);
        }
    }
}
