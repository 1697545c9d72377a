package dev.cardea.management;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.cardea.SchemaViolationException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.catalog.Names;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.SchemaAction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The indexes of a {@link Revision}. */
final class IndexRevision {

    private static final int MAX_NAME_CHARS = 1000;

    private final SortedMap<Integer, IndexDef> indexes;
    private final Supplier<Names> names;
    private final int firstNewId;
    private int nextId;

    IndexRevision(Catalog.Declarations start, Supplier<Names> names) {
        this.names = names;
        indexes = new TreeMap<>(start.indexes());
        firstNewId = start.nextIndexId();
        nextId = firstNewId;
    }

    Map<Integer, IndexDef> byId() {
        return indexes;
    }

    /** An index that was made and dropped again uses up no id. */
    int nextId() {
        return Math.max(firstNewId, indexes.isEmpty() ? 0 : indexes.lastKey() + 1);
    }

    /** Those that have not been dropped, oldest first. */
    List<IndexDef> named() {
        return indexes.values().stream()
                .filter(index -> !(index.state() instanceof IndexDef.Dropped))
                .toList();
    }

    @Nullable
    IndexDef find(IndexName name) {
        return name.findIn(indexes.values(), names.get());
    }

    IndexDef get(IndexName name) {
        IndexDef index = find(name);
        if (index == null) {
            throw new IllegalArgumentException("There is no " + name);
        }
        return index;
    }

    /** @param label asked for last, since it may declare the label */
    void add(IndexName name, Kind kind, IntSupplier label, List<Integer> keys, IndexDef.Shape shape) {
        requireFree(name);
        checkArgument(!keys.isEmpty(), "The %s needs at least one key", name);
        requireDistinct(name, keys);
        insert(new IndexDef(0, name.name(), kind, label.getAsInt(), keys, shape, firstState(shape)));
    }

    void addKey(IndexName name, int key, Mapping mapping) {
        IndexDef index = get(name);
        if (!(index.shape() instanceof IndexDef.Mixed mixed)) {
            throw new IllegalArgumentException(
                    "Keys can be added only to a mixed index, and the " + name + " is not one");
        }
        List<Integer> keys = append(index.keys(), key);
        requireDistinct(name, keys);
        replace(new IndexDef(
                index.id(),
                index.name(),
                index.kind(),
                index.label(),
                keys,
                new IndexDef.Mixed(mixed.backend(), append(mixed.mappings(), mapping)),
                index.state()));
    }

    void rename(IndexName name, String newName) {
        IndexDef index = get(name);
        if (!newName.equals(name.name())) {
            requireFree(new IndexName(name.owner(), newName));
            indexes.put(
                    index.id(),
                    new IndexDef(
                            index.id(),
                            newName,
                            index.kind(),
                            index.label(),
                            index.keys(),
                            index.shape(),
                            index.state()));
        }
    }

    void update(IndexName name, SchemaAction action) {
        IndexDef index = get(name);
        switch (action) {
            case REGISTER_INDEX -> {}
            case REINDEX, ENABLE_INDEX -> enable(index);
            case DISABLE_INDEX -> disable(index);
            case DISCARD_INDEX, MARK_DISCARDED -> replace(index.withState(IndexDef.Failed.DISCARDED));
            case DROP_INDEX -> drop(index);
        }
    }

    void dropIfPresent(int id) {
        Optional.ofNullable(indexes.get(id)).ifPresent(this::drop);
    }

    /** A mixed index's fields follow from the types of its keys. */
    void rebuildMixedOn(IntPredicate retyped) {
        for (IndexDef index : named()) {
            if (index.shape() instanceof IndexDef.Mixed
                    && index.id() < firstNewId
                    && index.keys().stream().anyMatch(retyped::test)) {
                replace(index);
            }
        }
    }

    void requireNoneOn(TypeName type, int number) {
        for (IndexDef index : named()) {
            boolean uses = type.space() == Space.KEY
                    ? index.keys().contains(number)
                            || (index.shape() instanceof IndexDef.PropertyCentric centric
                                    && centric.propertyKey() == number)
                    : type.space() == Space.labelsOf(index.kind()) && index.label() == number;
            if (uses) {
                throw new SchemaViolationException(
                        "The index '" + index.name() + "' uses the " + type + "; drop that index first");
            }
        }
    }

    private void enable(IndexDef index) {
        if (index.state() instanceof IndexDef.Failed) {
            replace(index.withState(firstState(index.shape())));
        } else if (index.state() instanceof IndexDef.Disabled) {
            indexes.put(index.id(), index.withState(new IndexDef.Enabled()));
        }
    }

    /** Only a whole index can be disabled, for enabling it must not make it answer with too little. */
    private void disable(IndexDef index) {
        if (index.state() instanceof IndexDef.Enabled) {
            indexes.put(index.id(), index.withState(new IndexDef.Disabled()));
        } else if (index.state() instanceof IndexDef.Building) {
            replace(index.withState(IndexDef.Failed.DISCARDED));
        }
    }

    private void drop(IndexDef index) {
        if (index.id() >= firstNewId) {
            indexes.remove(index.id());
        } else {
            indexes.put(index.id(), requireNonNull(indexes.get(index.id())).withState(new IndexDef.Dropped()));
        }
    }

    /** Drops the index with this id, and starts afresh under a new one. */
    private void replace(IndexDef next) {
        drop(next);
        insert(next);
    }

    private void insert(IndexDef index) {
        int id = nextId++;
        indexes.put(
                id,
                new IndexDef(
                        id, index.name(), index.kind(), index.label(), index.keys(), index.shape(), index.state()));
    }

    private void requireFree(IndexName name) {
        checkArgument(
                !name.name().isBlank() && name.name().length() <= MAX_NAME_CHARS,
                "An index needs a name of 1 to %s characters",
                MAX_NAME_CHARS);
        checkArgument(find(name) == null, "There already is an %s", name);
    }

    private static void requireDistinct(IndexName name, List<Integer> keys) {
        checkArgument(Set.copyOf(keys).size() == keys.size(), "The %s names a key twice", name);
    }

    private static IndexDef.State firstState(IndexDef.Shape shape) {
        return shape instanceof IndexDef.Composite || shape instanceof IndexDef.VertexCentric
                ? new IndexDef.Building(0)
                : new IndexDef.Enabled();
    }

    private static <V> List<V> append(List<V> list, V last) {
        return ImmutableList.<V>builder().addAll(list).add(last).build();
    }
}
