package dev.cardea.server.gremlin;

import dev.cardea.server.run.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's arguments, each checked as it is read. */
public record Arguments(Map<String, Object> values) {
    public <V> @Nullable V find(String name, Class<V> type) {
        Object value = values.get(name);
        if (value != null && !type.isInstance(value)) {
            throw Refusal.invalid("The request's '" + name + "' must be a " + type.getSimpleName() + ", not a "
                    + value.getClass().getSimpleName());
        }
        return type.cast(value);
    }

    public <V> V get(String name, Class<V> type) {
        V value = find(name, type);
        if (value == null) {
            throw Refusal.invalid("The request has no '" + name + "'");
        }
        return value;
    }

    /** Empty if the request has no such argument. */
    public Map<?, ?> map(String name) {
        Map<?, ?> map = find(name, Map.class);
        return map == null ? Map.of() : map;
    }
}
