package dev.cardea.elasticsearch;

import dev.cardea.search.Field;
import dev.cardea.search.IndexLostException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.elasticsearch.client.Request;
import org.elasticsearch.xcontent.XContentBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Creates, recognises and deletes one index. It has an alias, so that a write to a deleted index fails instead of
 * creating one, and a mark in its mapping, which says that it is ours and holds the watermark.
 */
final class IndexLifecycle {
    private static final String MARK = "cardea";

    private final Cluster cluster;
    private final IndexLayout layout;
    private final List<Field> fields;
    private final String alias;
    private final String index;

    IndexLifecycle(Cluster cluster, IndexLayout layout, String alias, List<Field> fields) {
        this.cluster = cluster;
        this.layout = layout;
        this.fields = fields;
        this.alias = alias;
        // The contract's names have no dots, so this is no other index's alias.
        this.index = alias + ".data";
    }

    OptionalLong watermark() {
        Map<String, Object> behindAlias = describe(alias);
        Object mark = markIn(behindAlias);
        boolean usable =
                behindAlias.size() == 1 && IndexLayout.signature(fields).equals(Json.at(mark, "layout"));
        return usable && Json.at(mark, "watermark") instanceof Number watermark
                ? OptionalLong.of(watermark.longValue())
                : OptionalLong.empty();
    }

    void checkpoint(long watermark) {
        if (markIn(describe(alias)) == null) {
            throw new IndexLostException("The index " + alias + " is missing", null);
        }
        change(Cluster.request(
                "PUT",
                "/" + index + "/_mapping",
                "acknowledged",
                Json.body(json -> writeMark(json, Map.of("watermark", watermark)))));
    }

    void create() {
        requireOurs(alias);
        requireOurs(index);
        drop();
        change(Cluster.request("PUT", "/" + index, "acknowledged", Json.body(json -> {
            json.field("settings", layout.indexSettings())
                    .field("aliases", Map.of(alias, Map.of()))
                    .startObject("mappings");
            writeMark(json, Map.of());
            IndexLayout.writeMapping(json, fields);
            json.endObject();
        })));
    }

    void drop() {
        if (markIn(describe(index)) != null) {
            Request delete = Cluster.request("DELETE", "/" + index, "acknowledged", null);
            delete.addParameter("ignore_unavailable", "true");
            change(delete);
        }
    }

    private void requireOurs(String name) {
        Map<String, Object> found = describe(name);
        if (found.size() > (markIn(found) == null ? 0 : 1)) {
            throw cluster.unavailable(
                    "has an index under the name " + name
                            + " that Cardea did not create; remove it, or set another index-name",
                    null);
        }
    }

    /** The indexes that a name stands for, each with its mark if it has one. */
    private Map<String, Object> describe(String name) {
        try {
            // The uuid keeps an index that has no mark from being filtered out.
            return cluster.send(Cluster.request("GET", "/" + name, "*.mappings._meta,*.settings.index.uuid", null));
        } catch (IndexLostException missing) {
            return Map.of();
        }
    }

    private @Nullable Object markIn(Map<String, Object> described) {
        return Json.at(described, index, "mappings", "_meta", MARK);
    }

    private void writeMark(XContentBuilder json, Map<String, Object> more) throws IOException {
        json.startObject("_meta")
                .startObject(MARK)
                .field("layout", IndexLayout.signature(fields))
                .mapContents(more)
                .endObject()
                .endObject();
    }

    private void change(Request request) {
        if (!Boolean.TRUE.equals(cluster.send(request).get("acknowledged"))) {
            throw cluster.unavailable("did not acknowledge " + request.getMethod() + " " + request.getEndpoint(), null);
        }
    }
}
