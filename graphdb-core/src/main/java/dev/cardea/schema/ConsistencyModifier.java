package dev.cardea.schema;

/** Accepted for JanusGraph's sake. Every constraint holds under any race, so none of these changes anything. */
public enum ConsistencyModifier {
    DEFAULT,
    LOCK,
    FORK
}
