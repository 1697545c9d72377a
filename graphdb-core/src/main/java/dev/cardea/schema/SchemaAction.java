package dev.cardea.schema;

/** What {@link CardeaManagement#updateIndex} can do. A new index needs none of these. */
public enum SchemaAction {
    /** Does nothing. */
    REGISTER_INDEX,
    /** Like {@link #ENABLE_INDEX}, but at once. A whole index is always exact, so it is not built again. */
    REINDEX,
    /** Lets queries use the index, building it first if it has failed or been discarded. */
    ENABLE_INDEX,
    /** Keeps queries from using the index. Commits still maintain it, and a unique one is still enforced. */
    DISABLE_INDEX,
    /** Deletes the entries and keeps the definition. */
    DISCARD_INDEX,
    /** Like {@link #DISCARD_INDEX}. */
    MARK_DISCARDED,
    /** Deletes the index, whatever its status. */
    DROP_INDEX
}
