package dev.cardea.elasticsearch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.http.HttpEntity;
import org.apache.http.entity.ContentType;
import org.apache.http.nio.entity.NByteArrayEntity;
import org.elasticsearch.xcontent.DeprecationHandler;
import org.elasticsearch.xcontent.NamedXContentRegistry;
import org.elasticsearch.xcontent.XContentBuilder;
import org.elasticsearch.xcontent.XContentParser;
import org.elasticsearch.xcontent.json.JsonXContent;
import org.jspecify.annotations.Nullable;

/** The bodies of requests and replies. */
final class Json {
    private Json() {}

    /** Writes the members of one object. */
    interface Members {
        void write(XContentBuilder json) throws IOException;
    }

    static void append(ByteArrayOutputStream out, Members members) {
        try (XContentBuilder json = new XContentBuilder(JsonXContent.jsonXContent, out)) {
            members.write(json.startObject());
            json.endObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static HttpEntity body(Members members) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(256);
        append(out, members);
        return body(out);
    }

    static HttpEntity body(ByteArrayOutputStream json) {
        return new NByteArrayEntity(json.toByteArray(), ContentType.APPLICATION_JSON);
    }

    static XContentParser parser(@Nullable HttpEntity reply) throws IOException {
        if (reply == null) {
            throw new IOException("the reply has no body");
        }
        return JsonXContent.jsonXContent.createParser(
                NamedXContentRegistry.EMPTY, DeprecationHandler.IGNORE_DEPRECATIONS, reply.getContent());
    }

    /** What lies at a path of keys in parsed JSON, or null. */
    static @Nullable Object at(@Nullable Object json, String... path) {
        Object found = json;
        for (String key : path) {
            found = found instanceof Map<?, ?> object ? object.get(key) : null;
        }
        return found;
    }
}
