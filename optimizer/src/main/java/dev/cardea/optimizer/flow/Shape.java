package dev.cardea.optimizer.flow;

import dev.cardea.catalog.Kind;

/** What the items at some point of a plan are. */
public enum Shape {
    VERTEX,
    EDGE,
    VALUE;

    public static Shape of(Kind kind) {
        return kind == Kind.VERTEX ? VERTEX : EDGE;
    }

    /** For the shapes of elements. */
    Kind kind() {
        return this == VERTEX ? Kind.VERTEX : Kind.EDGE;
    }
}
