package dev.cardea.schema;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Element;

/**
 * One change of the schema, for one thread at a time. It sees the schema as it was when it was opened, plus its own
 * changes, which take effect together at {@link #commit()}.
 */
public interface CardeaManagement extends SchemaInspector, AutoCloseable {
    /** Defines a composite or mixed index. */
    interface IndexBuilder {
        @CanIgnoreReturnValue
        IndexBuilder addKey(PropertyKey key, Parameter<?>... parameters);

        /** A hint about storage, which is ignored: a vertex comes with all its properties in one read. */
        @CanIgnoreReturnValue
        default IndexBuilder addInlinePropertyKey(PropertyKey key) {
            return this;
        }

        /** Covers only the elements with this label. */
        @CanIgnoreReturnValue
        IndexBuilder indexOnly(SchemaType label);

        /** Lets no two elements that have all the keys share their values. */
        @CanIgnoreReturnValue
        IndexBuilder unique();

        /** In the store: for equality on leading keys, and then a range, a prefix or an order. */
        @CanIgnoreReturnValue
        CardeaIndex buildCompositeIndex();

        /**
         * In a search backend: for text, shapes and ranges, on any of the keys.
         *
         * @param backend the NAME of the {@code index.NAME.} settings; {@code search} if there are none
         */
        @CanIgnoreReturnValue
        CardeaIndex buildMixedIndex(String backend);
    }

    PropertyKeyMaker makePropertyKey(String name);

    EdgeLabelMaker makeEdgeLabel(String name);

    VertexLabelMaker makeVertexLabel(String name);

    /** A key that is missing is left undeclared, so it takes any type and cardinality. */
    @CanIgnoreReturnValue
    PropertyKey getOrCreatePropertyKey(String name);

    @CanIgnoreReturnValue
    EdgeLabel getOrCreateEdgeLabel(String name);

    @CanIgnoreReturnValue
    VertexLabel getOrCreateVertexLabel(String name);

    /** Allows keys on a label, for {@code schema.constraints}. Data that is already there is not checked. */
    @CanIgnoreReturnValue
    VertexLabel addProperties(VertexLabel label, PropertyKey... keys);

    /** Like {@link #addProperties(VertexLabel, PropertyKey...)}. */
    @CanIgnoreReturnValue
    EdgeLabel addProperties(EdgeLabel label, PropertyKey... keys);

    /** Allows edges between two labels, for {@code schema.constraints}. Data that is already there is not checked. */
    @CanIgnoreReturnValue
    EdgeLabel addConnection(EdgeLabel label, VertexLabel outgoing, VertexLabel incoming);

    /** @param type {@code Vertex} or {@code Edge} */
    IndexBuilder buildIndex(String name, Class<? extends Element> type);

    /** Adds a key to a mixed index, which is then built again. */
    void addIndexKey(CardeaIndex index, PropertyKey key, Parameter<?>... parameters);

    @CanIgnoreReturnValue
    RelationTypeIndex buildEdgeIndex(
            EdgeLabel label, String name, Direction direction, Order order, PropertyKey... keys);

    @CanIgnoreReturnValue
    default RelationTypeIndex buildEdgeIndex(EdgeLabel label, String name, Direction direction, PropertyKey... keys) {
        return buildEdgeIndex(label, name, direction, Order.asc, keys);
    }

    /** Recorded only: a vertex's row holds all its values and meta-properties, so there is nothing to build. */
    @CanIgnoreReturnValue
    RelationTypeIndex buildPropertyIndex(PropertyKey key, String name, Order order, PropertyKey... metaKeys);

    @CanIgnoreReturnValue
    default RelationTypeIndex buildPropertyIndex(PropertyKey key, String name, PropertyKey... metaKeys) {
        return buildPropertyIndex(key, name, Order.asc, metaKeys);
    }

    /**
     * Changes the status of an index, at {@link #commit()} except for {@link SchemaAction#REINDEX}.
     *
     * @return as {@link #getIndexJobStatus}
     */
    @CanIgnoreReturnValue
    Future<SchemaStatus> updateIndex(Index index, SchemaAction action);

    /** The number of threads is ignored. */
    @CanIgnoreReturnValue
    default Future<SchemaStatus> updateIndex(Index index, SchemaAction action, int threads) {
        return updateIndex(index, action);
    }

    /** Done once no build of the index is under way. It fails if the build did, and cannot be cancelled. */
    Future<SchemaStatus> getIndexJobStatus(Index index);

    /** Renames a key, a label or an index. No data is rewritten. */
    void changeName(SchemaElement element, String newName);

    /**
     * Drops an index, or a key or label that no index and no element uses. To change a declaration, drop it and make
     * it again before {@link #commit()}: then the elements may stay.
     */
    void drop(SchemaElement element);

    /** Does nothing: every constraint holds under any race. */
    default void setConsistency(SchemaElement element, ConsistencyModifier consistency) {}

    /** Refuses any time to live but zero, which is for ever. */
    void setTTL(SchemaType type, Duration timeToLive);

    /** Only the caller's own, which ends in {@code (current)}: one process owns a graph. */
    default Set<String> getOpenInstances() {
        return Set.of(ProcessHandle.current().pid() + "(current)");
    }

    /** Always refuses, because there is no other instance. */
    default void forceCloseInstance(String id) {
        throw new IllegalArgumentException("There is no other instance with the id " + id);
    }

    /** Makes whatever a schema in JanusGraph's JSON has and this one lacks. If the two disagree, it makes nothing. */
    void applyJson(String json);

    /** The declarations and indexes, in the form that {@link #applyJson} takes. */
    String toJson();

    /** All four tables. */
    default String printSchema() {
        return String.join("\n", printVertexLabels(), printEdgeLabels(), printPropertyKeys(), printIndexes());
    }

    String printVertexLabels();

    String printEdgeLabels();

    String printPropertyKeys();

    String printIndexes();

    /**
     * Commits the changes, or none of them if the data contradicts a declaration, and then waits until the new indexes
     * are built. Others read and write meanwhile. It does not wait for a search server that is down.
     *
     * <p>If a unique index meets duplicates, this throws and names them; that index is dropped and the other changes
     * stay. If the wait is cut short, by an interrupt or a crash, the build goes on without it.
     */
    default void commit() {
        commit(progress -> {});
    }

    /** Like {@link #commit()}, and tells the listener on this thread, about ten times a second and at each end. */
    void commit(Consumer<IndexProgress> listener);

    /** Like {@link #commit()}, but returns while the new indexes are still being built. */
    void commitWithoutWaiting();

    void rollback();

    boolean isOpen();

    /** Rolls back unless it has ended. */
    @Override
    default void close() {
        rollback();
    }
}
