package dev.cardea.server.run;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.cardea.config.Settings;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.structure.StandardGraph;
import io.netty.channel.Channel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** The open sessions. Each belongs to the connection that first named it, and has a thread until it ends. */
public final class Sessions {
    private static final int MAX_ID_CHARS = 200;
    private static final int MAX_LOSSES_KEPT = 100_000;

    /** How a request wants its session's transaction handled. */
    public enum Mode {
        /** Scripts, which commit when they say so. A failure breaks the transaction if it undoes writes. */
        SCRIPTS,
        /** A driver's {@code g.tx()}. Any failure breaks the transaction. */
        TRANSACTION,
        /** Each request commits at its end. */
        COMMIT_EACH
    }

    private final StandardGraph graph;
    private final Runner runner;
    private final ExecutorService threads;
    private final long limit;
    private final long idleMillis;
    private final Map<String, Session> open = new HashMap<>();
    private final SetMultimap<Channel, Session> byOwner = HashMultimap.create();

    /** Sessions that ended in mid-transaction. Drivers reconnect unasked, and would go on with the second half. */
    private final Cache<String, String> losses =
            CacheBuilder.newBuilder().maximumSize(MAX_LOSSES_KEPT).build();

    Sessions(StandardGraph graph, Runner runner, ExecutorService threads, Settings settings) {
        this.graph = graph;
        this.runner = runner;
        this.threads = threads;
        limit = settings.get(ServerOptions.MAX_SESSIONS);
        idleMillis = settings.get(ServerOptions.SESSION_TIMEOUT);
    }

    /** Queues a request in its session, which is opened if need be. */
    public synchronized void submit(String id, Mode mode, Request request) {
        Channel channel = request.caller().channel();
        Session existing = find(id, channel);
        try {
            if (existing == null && open.size() >= limit) {
                throw Refusal.beyond(ServerOptions.MAX_SESSIONS, "The server already has " + limit + " sessions");
            }
            runner.admit(request);
        } catch (Refusal refusal) {
            if (existing != null) {
                existing.fail();
            } else if (mode == Mode.TRANSACTION) {
                losses.put(id, SessionState.FAILED);
            }
            throw refusal;
        }
        Session session = existing == null ? start(id, channel) : existing;
        session.explicit = mode == Mode.TRANSACTION;
        session.failureQueued = false;
        session.unfinished.incrementAndGet();
        session.tasks.add(() -> session.serve(request, mode));
    }

    /** Ends a session, if it is open, after the requests that it has, and then runs {@code done}. */
    public synchronized void close(String id, Channel channel, Runnable done) {
        Session session = find(id, channel);
        if (session == null) {
            losses.invalidate(id);
            done.run();
        } else {
            end(session, done);
        }
    }

    /** Ends the request that a session is running, if there is one. */
    public synchronized void cancel(String id, Channel channel) {
        Session session = find(id, channel);
        Request request = session == null ? null : session.current;
        if (request != null) {
            request.cancel(new Refusal(ResponseStatusCode.SERVER_ERROR_EVALUATION, "The request was cancelled"));
        }
    }

    /** A request could not be read, and may have been meant for any of its connection's sessions. */
    public synchronized void failAll(Channel channel) {
        byOwner.get(channel).forEach(Session::fail);
    }

    /** Ends the sessions of a connection that has closed. */
    public synchronized void abandon(Channel channel) {
        List.copyOf(byOwner.get(channel)).forEach(session -> lose(session, "its connection was lost"));
    }

    synchronized int count() {
        return open.size();
    }

    synchronized void closeAll() {
        List.copyOf(open.values()).forEach(session -> end(session, () -> {}));
    }

    private @Nullable Session find(String id, Channel channel) {
        if (id.length() > MAX_ID_CHARS) {
            throw Refusal.invalid("A session's id may have at most " + MAX_ID_CHARS + " characters");
        }
        Session session = open.get(id);
        if (session != null && !session.owner.equals(channel)) {
            throw Refusal.forbidden("The session belongs to another connection");
        }
        return session;
    }

    private Session start(String id, Channel owner) {
        Session session =
                new Session(id, owner, new SessionState(graph, losses.asMap().remove(id)));
        threads.execute(session);
        open.put(id, session);
        byOwner.put(owner, session);
        return session;
    }

    /** Not every driver closes the session of a {@code g.tx()} that is over. */
    private synchronized void retire(Session session) {
        if (session.tasks.isEmpty()) {
            end(session, () -> {});
        }
    }

    private synchronized void expire(Session session) {
        if (session.tasks.isEmpty()) {
            lose(session, "its session was idle for " + idleMillis + " ms and was rolled back");
        }
    }

    private void lose(Session session, String reason) {
        if (session.unfinished.get() > 0 || session.state.isInTransaction()) {
            losses.put(session.id, reason);
        }
        end(session, () -> {});
    }

    private void end(Session session, Runnable done) {
        open.remove(session.id);
        byOwner.remove(session.owner, session);
        session.tasks.add(() -> {
            session.ended = true;
            OneTransaction.discard(graph);
            done.run();
        });
    }

    private final class Session implements Runnable {
        final String id;
        final Channel owner;
        final SessionState state;
        final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
        final AtomicInteger unfinished = new AtomicInteger();
        volatile @Nullable Request current;
        boolean explicit;
        boolean failureQueued;
        boolean ended;

        Session(String id, Channel owner, SessionState state) {
            this.id = id;
            this.owner = owner;
            this.state = state;
        }

        @Override
        public void run() {
            while (!ended) {
                Runnable task = nextTask();
                if (task == null) {
                    expire(this);
                } else {
                    task.run();
                }
            }
        }

        void serve(Request request, Mode mode) {
            current = request;
            runner.run(request, () -> {
                try {
                    state.run(request, mode);
                } finally {
                    unfinished.decrementAndGet();
                }
            });
            current = null;
            if (mode == Mode.TRANSACTION && state.isBlank()) {
                retire(this);
            }
        }

        /** A request that never reached the queue fails the transaction as one that ran would. */
        void fail() {
            boolean wasExplicit = explicit;
            if (!failureQueued) {
                failureQueued = true;
                tasks.add(() -> state.fail(wasExplicit));
            }
        }

        private @Nullable Runnable nextTask() {
            try {
                return tasks.poll(idleMillis, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                return null;
            }
        }
    }
}
