package dev.cardea.loader.records;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A vertex as a file gives it.
 *
 * @param id null if the graph is to choose one
 * @param properties in order; a key comes once for each of its values
 */
public record VertexRecord(Position position, @Nullable Object id, String label, List<Value> properties) {
    /** One vertex property, with its own id if the file has one, and its meta-properties. */
    public record Value(String key, Object value, @Nullable Object id, Map<String, Object> meta) {
        public Value(String key, Object value) {
            this(key, value, null, Map.of());
        }
    }
}
