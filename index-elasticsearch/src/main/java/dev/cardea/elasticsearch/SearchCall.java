package dev.cardea.elasticsearch;

import dev.cardea.search.Hits;
import dev.cardea.search.Sort;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.elasticsearch.client.Request;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.xcontent.XContentBuilder;
import org.elasticsearch.xcontent.XContentParser;
import org.elasticsearch.xcontent.XContentParser.Token;
import org.jspecify.annotations.Nullable;

/**
 * A search, read one round trip a page. The server fetches no document, counts no total and keeps nothing between pages:
 * each hit is just its sort values, of which the id is the last.
 *
 * @param scored whether hits have scores, which then decide the order unless there are sorts
 */
record SearchCall(String alias, QueryBuilder query, List<Sort> sorts, boolean scored) {
    static final int MAX_PAGE = 10_000;

    /** @param sortValues as the server wrote them, and so as it reads them */
    record Hit(List<Object> sortValues, double score) implements Hits.Position {
        long id() {
            return ((Number) sortValues.get(sortValues.size() - 1)).longValue();
        }
    }

    List<Hit> page(Cluster cluster, @Nullable Hit after, int size) {
        String parts = scored
                ? "timed_out,_shards.failed,hits.hits.sort,hits.hits._score"
                : "timed_out,_shards.failed,hits.hits.sort";
        Request request =
                Cluster.request("POST", "/" + alias + "/_search", parts, Json.body(json -> write(json, after, size)));
        request.addParameter("allow_partial_search_results", "false");
        if (scored) {
            // Or each shard weighs words by its own documents, and equal documents get unequal scores.
            request.addParameter("search_type", "dfs_query_then_fetch");
        }
        return cluster.send(request, this::read);
    }

    private void write(XContentBuilder json, @Nullable Hit after, int size) throws IOException {
        json.field("size", size)
                .field("track_total_hits", false)
                .field("stored_fields", "_none_")
                .field("query", query);
        if (scored) {
            json.field("track_scores", true);
        }
        if (after != null) {
            json.field("search_after", after.sortValues());
        }
        json.startArray("sort");
        if (scored && sorts.isEmpty()) {
            json.value("_score");
        }
        for (Sort sort : sorts) {
            json.map(Map.of(
                    sort.field().name(), Map.of("order", sort.descending() ? "desc" : "asc", "missing", "_first")));
        }
        json.value(IndexLayout.ID).endArray();
    }

    private List<Hit> read(XContentParser reply) throws IOException {
        List<Hit> hits = new ArrayList<>();
        boolean inTime = false;
        boolean allShards = false;
        List<Object> sortValues = null;
        double score = 0;
        // The reply is filtered down to a few names, so their depth need not be followed.
        for (Token token = reply.nextToken(); token != null; token = reply.nextToken()) {
            if (token == Token.END_OBJECT && sortValues != null) {
                hits.add(new Hit(sortValues, score));
                sortValues = null;
            } else if (token == Token.FIELD_NAME) {
                String name = reply.currentName();
                reply.nextToken();
                switch (name) {
                    case "sort" -> sortValues = reply.list();
                    case "_score" -> score = reply.doubleValue();
                    case "timed_out" -> inTime = !reply.booleanValue();
                    case "failed" -> allShards = reply.intValue() == 0;
                    default -> {}
                }
            }
        }
        if (!inTime || !allShards) {
            throw new IOException(inTime ? "some shards failed" : "the search did not finish");
        }
        return hits;
    }
}
