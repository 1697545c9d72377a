package dev.cardea.cli.session;

import dev.cardea.CardeaGraph;
import java.io.IOException;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;

/** A run of Gremlin statements with shared variables and one transaction at a time. One thread uses it. */
public interface Session extends AutoCloseable {
    /** Takes a statement's results, while its transaction is open. */
    @FunctionalInterface
    interface Reader {
        void read(Iterator<?> results) throws IOException;
    }

    /** Whether a command line names a server rather than files. */
    static boolean isRemote(String graph) {
        return graph.startsWith("ws://") || graph.startsWith("wss://");
    }

    /**
     * Opens the graph that a command line names.
     *
     * @param opener opens it if it is not on a server
     */
    static Session open(String graph, Function<String, CardeaGraph> opener) {
        return isRemote(graph) ? new RemoteSession(graph) : new LocalSession(opener.apply(graph));
    }

    /**
     * Runs Gremlin text and hands its results to {@code reader}. An interrupt cancels it. If it fails and may have written
     * something, the whole transaction is rolled back, so that half a statement is never committed.
     */
    void run(String gremlin, Reader reader) throws IOException;

    /** Whether a statement that writes has run since the last commit or rollback. */
    boolean hasUncommittedWrites();

    void commit();

    void rollback();

    /** The declared schema and the indexes, as text. */
    String describeSchema();

    /** Labels and property keys, for completion. It must answer quickly, and need not be complete. */
    Set<String> names();

    Set<String> variables();

    /** Rolls back what is uncommitted. */
    @Override
    void close();
}
