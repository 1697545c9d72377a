package dev.cardea.schema;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** Declares a property key. */
public interface PropertyKeyMaker {
    /** Required. {@code Object} takes any type that a property can hold. */
    @CanIgnoreReturnValue
    PropertyKeyMaker dataType(Class<?> type);

    /** {@link Cardinality#SINGLE} by default. */
    @CanIgnoreReturnValue
    PropertyKeyMaker cardinality(Cardinality cardinality);

    @CanIgnoreReturnValue
    default PropertyKeyMaker cardinality(VertexProperty.Cardinality cardinality) {
        return cardinality(Cardinality.convert(cardinality));
    }

    @CanIgnoreReturnValue
    PropertyKey make();
}
