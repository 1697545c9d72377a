package dev.cardea.schema;

/** A property key. */
public interface PropertyKey extends RelationType {
    /** {@code Object} if it takes any type. */
    Class<?> dataType();

    /** What a write that names no cardinality does. */
    Cardinality cardinality();
}
