package dev.cardea.catalog;

import dev.cardea.schema.Mapping;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * An index.
 *
 * @param id from {@link Catalog#nextIndexId()}. An index whose content has to change gets a new one.
 * @param label the one label that it covers, or {@link #ANY_LABEL}
 */
public record IndexDef(int id, String name, Kind kind, int label, List<Integer> keys, Shape shape, State state) {
    public static final int ANY_LABEL = 0;

    /** What an index is made of. */
    public sealed interface Shape {}

    /** The keys' values in order, in the store. */
    public record Composite(boolean unique) implements Shape {}

    /** A composite index of edges, prefixed by the vertex at the given end or ends. It is read in either order. */
    public record VertexCentric(Direction direction, boolean descending) implements Shape {}

    /** An order of one key's values by meta-properties. A vertex's row holds them all, so it has no entries. */
    public record PropertyCentric(int propertyKey, boolean descending) implements Shape {}

    /** Documents in a search backend, with one mapping for each key. */
    public record Mixed(String backend, List<Mapping> mappings) implements Shape {}

    /** Who writes and who reads an index. */
    public sealed interface State {}

    /** Commits maintain it while the elements of vertices after {@code filledTo} are added. Queries do not use it. */
    public record Building(long filledTo) implements State {}

    /** Commits maintain it and queries use it. A mixed index starts here: its indexer knows when it is whole. */
    public record Enabled() implements State {}

    /** Commits maintain it, so that it can be enabled at once, but queries do not use it. */
    public record Disabled() implements State {}

    /** Its build met data that it cannot hold. Nobody writes or reads it. */
    public record Failed(String reason) implements State {
        /** No fault: its entries were given up on purpose. */
        public static final Failed DISCARDED = new Failed("It was discarded");
    }

    /** It has lost its name, and its entries are being removed. */
    public record Dropped() implements State {}

    public IndexDef withState(State next) {
        return new IndexDef(id, name, kind, label, keys, shape, next);
    }

    public boolean isUnique() {
        return shape instanceof Composite composite && composite.unique();
    }

    /** Whether its entries lie in the store. */
    public boolean isStored() {
        return shape instanceof Composite || shape instanceof VertexCentric;
    }

    public boolean isMaintained() {
        return !(state instanceof Failed || state instanceof Dropped);
    }

    public boolean covers(int elementLabel) {
        return label == ANY_LABEL || label == elementLabel;
    }
}
