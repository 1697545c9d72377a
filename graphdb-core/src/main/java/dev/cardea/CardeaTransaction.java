package dev.cardea;

import org.apache.tinkerpop.gremlin.structure.Graph;

/** One transaction, seen as a graph. It cannot be used again once it has ended. */
public interface CardeaTransaction extends Graph {

    /**
     * Makes the writes durable and visible, all or none.
     *
     * @throws ConflictException if another transaction won a race; this one has then been rolled back
     */
    void commit();

    void rollback();

    /** Starts a ranked search of a mixed index. */
    CardeaIndexQuery indexQuery(String index, String query);

    boolean isOpen();

    /** Rolls back unless the transaction has ended. */
    @Override
    void close();
}
