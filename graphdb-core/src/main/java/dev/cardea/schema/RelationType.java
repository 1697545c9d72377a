package dev.cardea.schema;

/** A property key or an edge label. */
public interface RelationType extends SchemaType {
    default boolean isPropertyKey() {
        return this instanceof PropertyKey;
    }

    default boolean isEdgeLabel() {
        return this instanceof EdgeLabel;
    }
}
