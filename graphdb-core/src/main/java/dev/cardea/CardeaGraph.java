package dev.cardea;

import dev.cardea.schema.ManagedGraph;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * An open graph, safe to share between threads. Each thread gets its own transaction on first use, which sees one
 * committed state plus its own writes until {@code tx().commit()} or {@code tx().rollback()}.
 */
public interface CardeaGraph extends Graph, ManagedGraph {

    /** Starts a transaction that belongs to no thread. One thread at a time may use it. */
    CardeaTransaction newTransaction();

    /** Like {@link #newTransaction()}, but every write is refused. */
    CardeaTransaction newReadOnlyTransaction();

    /**
     * Runs {@code work} in a transaction of its own and commits it. After a {@link ConflictException} it pauses briefly
     * and runs {@code work} again, so {@code work} should change nothing but the graph.
     */
    <R> R transact(Function<GraphTraversalSource, R> work);

    /** Starts a ranked search of a mixed index, which runs in the calling thread's transaction. */
    CardeaIndexQuery indexQuery(String index, String query);

    /**
     * Copies the graph, as of one commit no earlier than this call, into a folder that is missing or empty. Others read and
     * write meanwhile. {@link CardeaFactory#restore} makes a graph of it again.
     */
    void backup(Path folder);

    /** Reads the whole graph and compares it with its indexes and counts. Others read and write meanwhile. */
    CheckReport check();

    /** Like {@link #check()}, but rebuilds what is derived from vertices and edges, and reports what is then left. */
    CheckReport repair();

    boolean isOpen();

    /** Rolls back what is uncommitted and releases the folder. Closing twice is harmless. */
    @Override
    void close();
}
