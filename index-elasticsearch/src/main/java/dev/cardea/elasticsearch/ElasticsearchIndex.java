package dev.cardea.elasticsearch;

import com.google.common.collect.Iterables;
import dev.cardea.elasticsearch.SearchCall.Hit;
import dev.cardea.search.Document;
import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import dev.cardea.search.Hits;
import dev.cardea.search.ScoredHit;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchUnavailableException;
import dev.cardea.search.Sort;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One index on the cluster. */
final class ElasticsearchIndex implements SearchIndex {
    private final Cluster cluster;
    private final String alias;
    private final List<Field> fields;
    private final IndexLifecycle lifecycle;

    /** It has refused a write as outdated, so its watermark says nothing about this store. */
    private volatile boolean diverged;

    ElasticsearchIndex(Cluster cluster, IndexLayout layout, String name, List<Field> fields) {
        this.cluster = cluster;
        this.alias = layout.alias(name);
        this.fields = fields;
        this.lifecycle = new IndexLifecycle(cluster, layout, alias, fields);
    }

    @Override
    public OptionalLong watermark() {
        return diverged ? OptionalLong.empty() : lifecycle.watermark();
    }

    @Override
    public void create() {
        lifecycle.create();
        diverged = false;
    }

    @Override
    public void write(List<Document> documents, long[] removedIds, long version) {
        new Bulk(cluster, alias, version, () -> diverged = true).write(documents, removedIds);
    }

    @Override
    public void refresh() {
        Object shards = cluster.send(Cluster.request("POST", "/" + alias + "/_refresh", "_shards", null))
                .get("_shards");
        // A copy that is not running counts as neither failed nor successful, and refreshes when it starts.
        if (!Objects.equals(Json.at(shards, "failed"), 0) || Objects.equals(Json.at(shards, "successful"), 0)) {
            throw cluster.unavailable("did not refresh every shard of " + alias + ": " + shards, null);
        }
    }

    @Override
    public void checkpoint(long watermark) {
        lifecycle.checkpoint(watermark);
    }

    @Override
    public Hits search(Filter filter, @Nullable Sort sort, Hits.@Nullable Position after, int size) {
        SearchCall call =
                new SearchCall(alias, FilterQueries.unscored(filter), sort == null ? List.of() : List.of(sort), false);
        List<Hit> page = call.page(cluster, (Hit) after, size);
        return new Hits(page.stream().mapToLong(Hit::id).toArray(), next(page, size));
    }

    @Override
    public List<ScoredHit> rank(String query, List<Sort> sorts, int limit) {
        SearchCall call = new SearchCall(alias, new ClassicQueries(fields).parse(query), sorts, true);
        // By id, since a refresh between two pages can change a score and bring its document round again.
        Map<Long, ScoredHit> hits = new LinkedHashMap<>();
        Hit after = null;
        try {
            do {
                int size = Math.min(limit - hits.size(), SearchCall.MAX_PAGE);
                List<Hit> page = call.page(cluster, after, size);
                page.forEach(hit -> hits.putIfAbsent(hit.id(), new ScoredHit(hit.id(), hit.score())));
                after = next(page, size);
            } while (after != null && hits.size() < limit);
        } catch (SearchUnavailableException e) {
            if (!Cluster.isBadRequest(e)) {
                throw e;
            }
            // A closed index is a bad request too. It is the query's fault only if a blameless one passes.
            search(new Filter.Or(List.of()), null, null, 1);
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        return List.copyOf(hits.values());
    }

    private static @Nullable Hit next(List<Hit> page, int size) {
        return page.size() < size ? null : Iterables.getLast(page, null);
    }

    @Override
    public void drop() {
        lifecycle.drop();
    }

    /** A handle holds nothing: the connections are the backend's. */
    @Override
    public void close() {}
}
