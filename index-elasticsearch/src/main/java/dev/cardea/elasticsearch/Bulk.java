package dev.cardea.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.CardeaException;
import dev.cardea.search.Document;
import dev.cardea.search.Field;
import dev.cardea.search.IndexLostException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.elasticsearch.client.Request;
import org.elasticsearch.xcontent.XContentBuilder;
import org.jspecify.annotations.Nullable;

/** One write, sent as bulk requests of bounded size. */
final class Bulk {
    /** A node refuses requests that add up to a tenth of its heap. */
    private static final int MAX_BYTES = 4 << 20;

    private final Cluster cluster;
    private final String alias;
    private final long version;
    private final Runnable onLaterVersion;
    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();

    /** @param onLaterVersion told if the index turns out to hold a later version than ours, before that is thrown */
    Bulk(Cluster cluster, String alias, long version, Runnable onLaterVersion) {
        this.cluster = cluster;
        this.alias = alias;
        this.version = version;
        this.onLaterVersion = onLaterVersion;
    }

    void write(List<Document> documents, long[] removedIds) {
        for (Document document : documents) {
            add(document);
            sendIfOver(MAX_BYTES);
        }
        for (long id : removedIds) {
            if (lines.size() == 0) {
                // A versioned delete ignores require_alias and creates a missing index, unless its request also adds.
                add(new Document(id, Map.of()));
            }
            action("delete", id);
            sendIfOver(MAX_BYTES);
        }
        sendIfOver(0);
    }

    private void add(Document document) {
        action("index", document.id());
        Json.append(lines, json -> {
            json.field(IndexLayout.ID, document.id());
            for (Map.Entry<Field, List<Object>> field : document.values().entrySet()) {
                json.startArray(field.getKey().name());
                for (Object value : field.getValue()) {
                    writeValue(json, value);
                }
                json.endArray();
            }
        });
        lines.write('\n');
    }

    private static void writeValue(XContentBuilder json, Object value) throws IOException {
        if (value instanceof Field.Point point) {
            json.latlon(point.latitude(), point.longitude());
        } else {
            json.value(value);
        }
    }

    /** The version makes the server ignore a request that timed out here and arrives after a later one. */
    private void action(String verb, long id) {
        lines.writeBytes(("{\"" + verb + "\":{\"_id\":\"" + id + "\",\"version\":" + version
                        + ",\"version_type\":\"external_gte\"}}\n")
                .getBytes(UTF_8));
    }

    private void sendIfOver(int bytes) {
        if (lines.size() <= bytes) {
            return;
        }
        Request request = Cluster.request("POST", "/" + alias + "/_bulk", "errors,items.*.error", Json.body(lines));
        request.addParameter("require_alias", "true");
        lines.reset();
        Map<String, Object> reply = cluster.send(request);
        if (!Boolean.FALSE.equals(reply.get("errors"))) {
            throw failure(firstError(reply));
        }
    }

    private static @Nullable Object firstError(Map<String, Object> reply) {
        List<?> items = reply.get("items") instanceof List<?> list ? list : List.of();
        return items.stream()
                .flatMap(item -> Stream.of(Json.at(item, "index", "error"), Json.at(item, "delete", "error")))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private CardeaException failure(@Nullable Object error) {
        if ("version_conflict_engine_exception".equals(Json.at(error, "type"))) {
            // Our versions never fall, so the store has gone back in time, as when its folder is put back from a copy.
            onLaterVersion.run();
            return new IndexLostException("The index " + alias + " holds commits that the store does not", null);
        }
        return cluster.failure("did not take a document", error, null);
    }
}
