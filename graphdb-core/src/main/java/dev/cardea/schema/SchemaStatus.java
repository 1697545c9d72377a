package dev.cardea.schema;

/** Where an index is in its life. */
public enum SchemaStatus {
    /** It is yet to be built. */
    INSTALLED,
    /** No index is ever in this status; waiting for it waits until the index is ready. */
    REGISTERED,
    /** Queries use it. */
    ENABLED,
    /** Commits maintain it, and queries do not use it. */
    DISABLED,
    /** Only its definition is left. */
    DISCARDED,
    /** A build that nobody waited for met data that it cannot hold; see {@link Index#getFailure()}. */
    FAILED
}
