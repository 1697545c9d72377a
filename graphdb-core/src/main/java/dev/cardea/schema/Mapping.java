package dev.cardea.schema;

/** How a mixed index treats a key's strings. It decides which predicates the index serves, never their answers. */
public enum Mapping {
    /** Like {@link #TEXT}. */
    DEFAULT,
    /** As words, for {@code textContains} and its kin. */
    TEXT,
    /** Whole, for equality, ranges, order, {@code textPrefix} and its kin. */
    STRING,
    /** Both. */
    TEXTSTRING,
    /** Like {@link #DEFAULT}: every mapping takes every shape. */
    PREFIX_TREE,
    /** Like {@link #DEFAULT}: every mapping takes every shape. */
    BKD;

    public Parameter<Mapping> asParameter() {
        return ParameterType.MAPPING.getParameter(this);
    }
}
