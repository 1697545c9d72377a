package dev.cardea.server.run;

import dev.cardea.CardeaException;
import dev.cardea.structure.StandardGraph;
import dev.cardea.structure.Supervisor;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session's variables, and the rules for its transaction. Only the session's thread changes it. */
final class SessionState {
    static final String FAILED = "an earlier request of it failed";

    private static final int MAX_VARIABLES = 10_000;

    private final StandardGraph graph;
    private Map<String, Object> variables = new HashMap<>();

    /** Why the present transaction lacks some of what the client put in it, or null if it is whole. */
    private @Nullable String broken;

    private volatile boolean inTransaction;

    SessionState(StandardGraph graph, @Nullable String broken) {
        this.graph = graph;
        this.broken = broken;
    }

    /** Whether the client would be wrong to go on and commit, were the session to end now. */
    boolean isInTransaction() {
        return inTransaction;
    }

    /** Whether a new session would be no different. */
    boolean isBlank() {
        return !inTransaction && variables.isEmpty();
    }

    void run(Request request, Sessions.Mode mode) {
        Map<String, Object> changed = new HashMap<>(variables);
        try {

            if (mode == Sessions.Mode.COMMIT_EACH && !graph.hasUncommittedWrites() && broken == null) {
                OneTransaction.run(graph, request, changed);
            } else {
                runInTransaction(request, changed, mode);
            }
            variables = changed;
        } finally {
            inTransaction = broken != null || graph.tx().isOpen();
        }
    }

    private void runInTransaction(Request request, Map<String, Object> changed, Sessions.Mode mode) {
        Rules rules = new Rules(request);
        graph.supervise(rules);
        try {
            request.run(changed);
            if (mode == Sessions.Mode.COMMIT_EACH) {
                graph.tx().commit();
            }
            if (changed.size() > MAX_VARIABLES) {
                throw Refusal.invalid("A session may have at most " + MAX_VARIABLES + " variables");
            }
            request.seal();
            graph.supervise(null);
        } catch (RuntimeException | Error e) {
            // A commit that failed has told the client that its transaction is over.
            fail(mode == Sessions.Mode.TRANSACTION && !rules.ended);
            throw e;
        }
    }

    /** Rolls back after a failed request. That breaks the transaction if it is an explicit one or loses writes. */
    void fail(boolean explicit) {
        if (explicit || graph.hasUncommittedWrites()) {
            broken = FAILED;
        }
        OneTransaction.discard(graph);
        inTransaction = broken != null;
    }

    private final class Rules implements Supervisor {
        private final Request request;
        private boolean ended;

        Rules(Request request) {
            this.request = request;
        }

        @Override
        public boolean allowsWrites() {
            return request.caller().mayWrite();
        }

        @Override
        public void commit(Runnable commit) {
            request.commit(() -> {
                ended = true;
                String reason = broken;
                if (reason != null) {
                    graph.tx().rollback();
                    throw new CardeaException(
                            "The transaction was not committed, because " + reason + "; run all of it again");
                }
                commit.run();
            });
        }

        @Override
        public void rollback(Runnable rollback) {
            broken = null;
            rollback.run();
        }
    }
}
