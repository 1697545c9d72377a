package dev.cardea.bulk;

import dev.cardea.CardeaException;
import dev.cardea.CardeaGraph;
import dev.cardea.ConflictException;
import dev.cardea.structure.StandardGraph;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/**
 * Adds any number of elements to a graph, all of them or none, in the heap that one transaction may take. The result is
 * the one that a transaction with the same calls would have.
 *
 * <p>It has the graph to itself from {@link #into} to {@link #close()}: other threads wait to begin a transaction. A call
 * that refuses an element throws what a transaction would and leaves no trace, so the load may go on. For one thread.
 */
public interface BulkLoad extends AutoCloseable {
    /**
     * Starts a load.
     *
     * @throws ConflictException if a transaction, a schema change or another load is under way and does not end soon
     */
    static BulkLoad into(CardeaGraph graph) {
        return new SortingLoad(((StandardGraph) graph).engine());
    }

    /** The arguments of {@link Vertex#property(VertexProperty.Cardinality, String, Object, Object...)}. */
    record PropertyWrite(VertexProperty.Cardinality cardinality, String key, Object value, Object[] meta) {}

    /** Adds a vertex as {@link Graph#addVertex(Object...)} does, with further properties. */
    void addVertex(Object[] keyValues, List<PropertyWrite> further);

    /**
     * Adds an edge as {@link Vertex#addEdge} does. Each end is the vertex, in the graph or added before, that
     * {@code V(id)} finds or else the one whose id is the same as text.
     *
     * @param createsEnds whether a missing end is added, as a bare vertex with that id
     * @throws MissingEndException if an end is missing and is not to be added
     */
    void addEdge(String label, Object outId, Object inId, Object[] keyValues, boolean createsEnds);

    /** Whether a vertex or, if {@code ofEdge}, an edge has exactly this id. */
    boolean isTaken(Object id, boolean ofEdge);

    /** How many vertices it has added. */
    long vertices();

    long edges();

    /**
     * Stores everything durably, lets the other threads in again, and waits for the mixed indexes that can be reached.
     *
     * @param progress hears how much has been written, from 0 to 1
     */
    void commit(DoubleConsumer progress);

    /** Without a commit, leaves the graph as it was. */
    @Override
    void close();

    /** An edge names a vertex that does not exist. */
    final class MissingEndException extends CardeaException {
        private static final long serialVersionUID = 1L;

        private final Direction end;

        MissingEndException(Direction end, Object id) {
            super("There is no vertex " + id);
            this.end = end;
        }

        /** {@code OUT} for the vertex that the edge leaves, {@code IN} for the other. */
        public Direction end() {
            return end;
        }
    }
}
