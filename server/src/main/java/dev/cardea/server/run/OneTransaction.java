package dev.cardea.server.run;

import dev.cardea.structure.StandardGraph;
import dev.cardea.structure.Supervisor;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Transaction;

/** Makes a request one transaction. A commit that it asks for on the way takes place at its end. */
final class OneTransaction implements Supervisor {
    private final StandardGraph graph;
    private final Request request;
    private boolean writesPromised;

    private OneTransaction(StandardGraph graph, Request request) {
        this.graph = graph;
        this.request = request;
    }

    static void run(StandardGraph graph, Request request, Map<String, Object> variables) {
        graph.supervise(new OneTransaction(graph, request));
        try {
            request.run(variables);
            request.seal();
            graph.supervise(null);
            if (graph.tx().isOpen()) {
                graph.tx().commit();
            }
        } finally {
            discard(graph);
        }
    }

    /** Leaves the thread with no transaction, and with none of the behaviour that a Groovy script may have set. */
    static void discard(StandardGraph graph) {
        graph.supervise(null);
        Transaction tx = graph.tx();
        tx.clearTransactionListeners();
        if (tx.isOpen()) {
            tx.rollback();
        }
        tx.close();
    }

    @Override
    public boolean allowsWrites() {
        return request.caller().mayWrite();
    }

    @Override
    public void commit(Runnable commit) {
        writesPromised |= graph.hasUncommittedWrites();
    }

    @Override
    public void rollback(Runnable rollback) {
        if (writesPromised) {
            throw Refusal.invalid(
                    "A request without a session is one transaction, so it cannot commit some writes and roll back others");
        }
        rollback.run();
    }
}
