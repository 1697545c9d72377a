package dev.cardea.schema;

import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** A composite or mixed index: one that finds elements anywhere in the graph. */
public interface CardeaIndex extends Index {
    /** {@code Vertex} or {@code Edge}. */
    Class<? extends Element> getIndexedElement();

    PropertyKey[] getFieldKeys();

    /** The one label that it covers, or null if it covers all. */
    @Nullable
    SchemaType getIndexOnlyConstraint();

    /** The key's mapping in a mixed index, unless it is the default. */
    Parameter<?>[] getParametersFor(PropertyKey key);

    /** The name of a mixed index's backend, and {@code internalindex} for a composite one. */
    String getBackingIndex();

    boolean isUnique();

    boolean isMixedIndex();

    default boolean isCompositeIndex() {
        return !isMixedIndex();
    }

    /** All its keys share one status. */
    default SchemaStatus getIndexStatus(PropertyKey key) {
        return getIndexStatus();
    }
}
