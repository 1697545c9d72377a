package dev.cardea.cli.results;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Results as rows: a map has a column for each key, an element for each property, and anything else the column {@code value}. */
final class ResultRows {
    private static final String VALUE = "value";

    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private boolean hasNamedColumns;

    /** A result's {@code toString()}, except that an array shows its items. */
    static String text(@Nullable Object result) {
        if (result == null || !result.getClass().isArray()) {
            return String.valueOf(result);
        }
        String wrapped = Arrays.deepToString(new Object[] {result});
        return wrapped.substring(1, wrapped.length() - 1);
    }

    /** Like {@link #text}, but a {@code Date} is in ISO 8601: its own form drops milliseconds and depends on the time zone. */
    static String exactText(@Nullable Object value) {
        return value instanceof Date date ? Instant.ofEpochMilli(date.getTime()).toString() : text(value);
    }

    void add(@Nullable Object result) {
        List<@Nullable Object> row = new ArrayList<>();
        hasNamedColumns |= result instanceof Map || result instanceof Map.Entry || result instanceof Element;
        if (result instanceof Map<?, ?> map) {
            map.forEach((key, value) -> put(row, text(key), value));
        } else if (result instanceof Map.Entry<?, ?> entry) {
            put(row, "key", entry.getKey());
            put(row, VALUE, entry.getValue());
        } else if (result instanceof Element element) {
            ElementFields.own(element).forEach((name, value) -> put(row, name, value));
            ElementFields.properties(element).forEach((key, values) -> put(row, key, values));
        } else {
            put(row, VALUE, result instanceof Collection ? text(result) : result);
        }
        rows.add(row);
    }

    boolean hasNamedColumns() {
        return hasNamedColumns;
    }

    List<String> columns() {
        return List.copyOf(columns.keySet());
    }

    /** Each row, with a number, a text or null in every column. */
    List<List<@Nullable Object>> cells() {
        rows.forEach(row -> pad(row, columns.size()));
        return rows;
    }

    private void put(List<@Nullable Object> row, String name, @Nullable Object given) {
        // valueMap() wraps each value in a list.
        Object value = given instanceof List<?> list && list.size() == 1 ? list.get(0) : given;
        int column = columns.computeIfAbsent(name, added -> columns.size());
        pad(row, column + 1);
        if (row.get(column) != null) {
            // Two keys print alike, such as an element's id and its property "id".
            put(row, name + "_", given);
        } else {
            row.set(column, value == null || value instanceof Number ? value : exactText(value));
        }
    }

    private static void pad(List<@Nullable Object> row, int size) {
        while (row.size() < size) {
            row.add(null);
        }
    }
}
