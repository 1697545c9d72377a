package dev.cardea.cli.results;

import com.google.common.collect.Maps;
import dev.cardea.attribute.Geoshape;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.shaded.jackson.core.JsonFactory;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.jspecify.annotations.Nullable;

/** Prints results as one JSON array, a result a line, without GraphSON's type wrappers: for {@code jq} and scripts. */
final class JsonResults {
    private final JsonGenerator json;

    private JsonResults(JsonGenerator json) {
        this.json = json;
    }

    static void print(Iterator<?> results, Writer out) throws IOException {
        // A query that fails half-way leaves an open array, which nobody takes for the whole answer.
        String separator = results.hasNext() ? "[\n" : "[";
        JsonGenerator json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
        for (; results.hasNext(); separator = ",\n") {
            json.writeRaw(separator);
            new JsonResults(json).write(results.next());
        }
        json.writeRaw(separator.equals("[") ? "[]\n" : "\n]\n");
        json.flush();
    }

    private void write(@Nullable Object value) throws IOException {
        if (value == null || value instanceof Number || value instanceof Boolean || value instanceof byte[]) {
            json.writeObject(value);
        } else if (value instanceof Map<?, ?> map) {
            writeObject(map.entrySet());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            writeObject(List.of(entry));
        } else if (value instanceof Element element) {
            write(fields(element));
        } else if (value instanceof Property<?> property) {
            write(Collections.singletonMap(property.key(), property.value()));
        } else if (value instanceof Path path) {
            write(path.objects());
        } else if (value instanceof Geoshape shape) {
            write(shape.toMap());
        } else if (value instanceof Collection<?> items) {
            write(items.toArray());
        } else if (value.getClass().isArray()) {
            json.writeStartArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i));
            }
            json.writeEndArray();
        } else {
            json.writeString(ResultRows.exactText(value));
        }
    }

    private void writeObject(Collection<? extends Map.Entry<?, ?>> entries) throws IOException {
        json.writeStartObject();
        for (Map.Entry<?, ?> entry : entries) {
            json.writeFieldName(ResultRows.text(entry.getKey()));
            write(entry.getValue());
        }
        json.writeEndObject();
    }

    /** A vertex has a list of values under each key, as in {@code valueMap()}. */
    private static Map<String, Object> fields(Element element) {
        Map<String, Object> fields = ElementFields.own(element);
        Map<String, List<Object>> values = ElementFields.properties(element);
        fields.put("properties", element instanceof Vertex ? values : Maps.transformValues(values, one -> one.get(0)));
        return fields;
    }
}
