package dev.cardea.schema;

/** How many edges of one label a vertex may have. */
public enum Multiplicity {
    /** Any number. */
    MULTI,
    /** At most one from a given vertex to a given vertex. */
    SIMPLE,
    /** At most one that leaves a vertex. */
    MANY2ONE,
    /** At most one that reaches a vertex. */
    ONE2MANY,
    /** At most one that leaves a vertex, and one that reaches it. */
    ONE2ONE
}
