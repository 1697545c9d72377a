package dev.cardea.schema;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** Declares an edge label. */
public interface EdgeLabelMaker {
    /** {@link Multiplicity#MULTI} by default. */
    @CanIgnoreReturnValue
    EdgeLabelMaker multiplicity(Multiplicity multiplicity);

    @CanIgnoreReturnValue
    EdgeLabelMaker directed();

    /** Recorded only: every edge can be walked from both ends. */
    @CanIgnoreReturnValue
    EdgeLabelMaker unidirected();

    /** A hint about storage, which is ignored. */
    @CanIgnoreReturnValue
    default EdgeLabelMaker signature(PropertyKey... keys) {
        return this;
    }

    @CanIgnoreReturnValue
    EdgeLabel make();
}
