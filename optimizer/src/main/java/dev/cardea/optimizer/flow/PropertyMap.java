package dev.cardea.optimizer.flow;

import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * An element as a map.
 *
 * @param keys none for any
 * @param flat as {@code elementMap()}, with one value to a key and an edge's ends; otherwise as {@code valueMap()}
 */
public record PropertyMap(@Nullable String[] keys, boolean withId, boolean withLabel, boolean flat)
        implements Modulator {
    @Override
    public Supplier<@Nullable Object> open(Item subject, Flow flow) {
        NameList wanted = new NameList(flow.names.keys(), keys);
        return () -> {
            ElementRow row = flow.rowOf(subject);
            Map<Object, Object> map = tokens(row, flow);
            if (flat && row instanceof EdgeRow edge) {
                map.put(Direction.IN, tokens(flow.vertex(edge.in()), flow));
                map.put(Direction.OUT, tokens(flow.vertex(edge.out()), flow));
            }
            byte[] bytes = row.bytes();
            for (int field = row.start(); field < row.end(); field = Fields.after(bytes, field)) {
                int key = Fields.key(bytes, field);
                if (Fields.isAmong(key, wanted.numbers())) {
                    put(map, flow.names.keys().name(key), row.value(field), !flat && row instanceof VertexRow);
                }
            }
            return map;
        };
    }

    private Map<Object, Object> tokens(ElementRow row, Flow flow) {
        Map<Object, Object> map = new LinkedHashMap<>();
        if (withId) {
            map.put(T.id, row.id());
        }
        if (withLabel) {
            map.put(T.label, flow.names.labels(row.kind()).name(row.label()));
        }
        return map;
    }

    @SuppressWarnings("unchecked") // Only this method puts values under names.
    private static void put(Map<Object, Object> map, String key, Object value, boolean listed) {
        if (listed) {
            ((List<Object>) map.computeIfAbsent(key, unused -> new ArrayList<>(1))).add(value);
        } else {
            map.put(key, value);
        }
    }

    @Override
    public String toString() {
        return (flat ? "elementMap" : "valueMap") + Arrays.toString(keys);
    }
}
