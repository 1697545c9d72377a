package dev.cardea.server.explorer;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** Results as rows. An element or a map gives a column to each key; anything else is one cell. */
final class ResultTable {
    private static final int MAX_COLUMNS = 60;
    private static final String WHOLE = "result";

    /** Keyed by object, so that an element's id and a property named "id" stay apart. */
    private final Map<Object, Integer> columns = new LinkedHashMap<>();

    private final List<Map<Integer, String>> rows = new ArrayList<>();

    void add(@Nullable Object result) {
        Map<Object, @Nullable Object> cells = new LinkedHashMap<>();
        if (result instanceof Element element && !(result instanceof VertexProperty)) {
            cells.put(T.id, element.id());
            cells.put(T.label, element.label());
            if (element instanceof Edge edge) {
                cells.put(Direction.OUT, edge.outVertex().id());
                cells.put(Direction.IN, edge.inVertex().id());
            }
            cells.putAll(Texts.properties(element));
        } else if (result instanceof Map<?, ?> map && !map.isEmpty()) {
            cells.putAll(map);
        } else {
            cells.put(WHOLE, result);
        }
        if (columns.size() + Sets.difference(cells.keySet(), columns.keySet()).size() > MAX_COLUMNS) {
            cells = Collections.singletonMap(WHOLE, cells);
        }
        Map<Integer, String> row = new HashMap<>();
        cells.forEach(
                (column, value) -> row.put(columns.computeIfAbsent(column, unused -> columns.size()), Texts.of(value)));
        rows.add(row);
    }

    Map<String, ?> toJson() {
        return Map.of("columns", columns.keySet().stream().map(Texts::of).toList(), "rows", rows);
    }
}
