package dev.cardea.structure;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.jspecify.annotations.Nullable;

/** Moves handles from one view of a graph to another. */
final class Handles {
    private Handles() {}

    /** The value with its handles, at any depth, resolving in a view. It is the same object if they all do already. */
    static @Nullable Object adopted(@Nullable Object value, GraphView view) {
        return holdsStrangers(value, view) ? copy(value, view) : value;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean holdsStrangers(@Nullable Object value, GraphView view) {
        if (value instanceof CardeaElement element) {
            return element.graph != view && element.graph.root() == view.root();
        }
        if (value instanceof CardeaVertexProperty<?> || value instanceof CardeaProperty<?>) {
            return holdsStrangers(((Property<?>) value).element(), view);
        }
        if (value instanceof Map<?, ?> map) {
            return holdsStrangers(map.keySet(), view) || holdsStrangers(map.values(), view);
        }
        return value instanceof Collection<?> items && Iterables.any(items, item -> holdsStrangers(item, view));
    }

    private static Object copy(@Nullable Object value, GraphView view) {
        if (value instanceof CardeaElement element) {
            return element.in(view);
        }
        if (value instanceof CardeaVertexProperty<?> property) {
            return property.in(view);
        }
        if (value instanceof CardeaProperty<?> property) {
            return new CardeaProperty<>((Element) copy(property.element(), view), property.key(), property.value());
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, each) -> copy.put(adopted(key, view), adopted(each, view)));
            return copy;
        }
        Collection<@Nullable Object> copy = value instanceof BulkSet
                ? new BulkSet<>()
                : value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
        ((Collection<?>) requireNonNull(value)).forEach(item -> copy.add(adopted(item, view)));
        return copy;
    }
}
