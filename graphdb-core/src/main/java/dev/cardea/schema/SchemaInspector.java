package dev.cardea.schema;

import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Reads a schema. A key or label is found whether it has been declared or only used. */
public interface SchemaInspector {
    @Nullable
    PropertyKey getPropertyKey(String name);

    @Nullable
    EdgeLabel getEdgeLabel(String name);

    @Nullable
    VertexLabel getVertexLabel(String name);

    /** The key of this name, or else the edge label. */
    default @Nullable RelationType getRelationType(String name) {
        PropertyKey key = getPropertyKey(name);
        return key != null ? key : getEdgeLabel(name);
    }

    @Nullable
    CardeaIndex getGraphIndex(String name);

    @Nullable
    RelationTypeIndex getRelationIndex(RelationType type, String name);

    /** @param type {@code PropertyKey}, {@code EdgeLabel}, or {@code RelationType} for both */
    <T extends RelationType> List<T> getRelationTypes(Class<T> type);

    List<VertexLabel> getVertexLabels();

    /** @param type {@code Vertex}, {@code Edge}, or {@code Element} for both */
    List<CardeaIndex> getGraphIndexes(Class<? extends Element> type);

    List<RelationTypeIndex> getRelationIndexes(RelationType type);

    default boolean containsPropertyKey(String name) {
        return getPropertyKey(name) != null;
    }

    default boolean containsEdgeLabel(String name) {
        return getEdgeLabel(name) != null;
    }

    default boolean containsVertexLabel(String name) {
        return getVertexLabel(name) != null;
    }

    default boolean containsRelationType(String name) {
        return getRelationType(name) != null;
    }

    default boolean containsGraphIndex(String name) {
        return getGraphIndex(name) != null;
    }

    default boolean containsRelationIndex(RelationType type, String name) {
        return getRelationIndex(type, name) != null;
    }
}
