package dev.cardea.structure;

/** Governs a thread's transactions while that thread runs someone else's Gremlin, as a server's threads do. */
public interface Supervisor {
    /** If not, the transactions that the thread opens are read-only. */
    boolean allowsWrites();

    /** The thread called {@code tx().commit()}, which happens only if this runs {@code commit}. */
    void commit(Runnable commit);

    /** The thread called {@code tx().rollback()}, which happens only if this runs {@code rollback}. */
    void rollback(Runnable rollback);
}
