package dev.cardea.loader.records;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An edge as a file gives it.
 *
 * @param id null if the graph is to choose one
 * @param from the id of a vertex in this import or in the graph, like {@code to}
 * @param properties each key once
 */
public record EdgeRecord(
        Position position,
        @Nullable Object id,
        String label,
        Object from,
        Object to,
        Collection<Map.Entry<String, Object>> properties) {}
