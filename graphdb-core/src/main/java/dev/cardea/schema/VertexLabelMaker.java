package dev.cardea.schema;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** Declares a vertex label. */
public interface VertexLabelMaker {
    /** Fixes each vertex's properties once it is committed. */
    @CanIgnoreReturnValue
    VertexLabelMaker setStatic();

    /** A hint for a store of many machines, which is ignored. */
    @CanIgnoreReturnValue
    default VertexLabelMaker partition() {
        return this;
    }

    @CanIgnoreReturnValue
    VertexLabel make();
}
