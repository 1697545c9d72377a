package dev.cardea.bench.data;

import java.util.List;
import java.util.Map;

/** What a dataset declares. Each engine answers an {@link Index} with the best kind that it has. */
public record Schema(
        List<String> vertexLabels, List<String> edgeLabels, Map<String, Class<?>> keys, List<Index> indexes) {
    /** The conditions that an index must serve. */
    public enum Purpose {
        UNIQUE,
        EQUALITY,
        RANGE,
        TEXT,
        GEO
    }

    public record Index(String label, String key, Purpose purpose) {
        public String name() {
            return label + "_" + key;
        }
    }
}
