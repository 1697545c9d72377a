package dev.cardea.commit;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.CardeaException;
import dev.cardea.ConflictException;
import dev.cardea.draft.Draft;
import dev.cardea.draft.ElementChange;
import dev.cardea.snapshot.Change;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts commits in order. It has no thread: whoever waits while nobody leads, leads, and commits everybody who is waiting
 * as one group. A caller waits for its outcome whatever interrupts it, and keeps the interrupt.
 */
public final class Committer {
    private static final Duration SECLUSION_POLL = Duration.ofMillis(5);

    private final Store store;
    private final Timeline timeline;
    private final Follower follower;
    private final CommitWriter writer;
    private final WriteHistory history = new WriteHistory();
    private final Deque<Request> waiting = new ArrayDeque<>();
    private final LongAdder commits = new LongAdder();
    private final LongAdder conflicts = new LongAdder();
    private final List<Consumer<ElementChange>> watchers = new CopyOnWriteArrayList<>();
    private boolean leading;
    private boolean closed;

    /** A transaction to commit, or else a task that needs the latest state to itself. */
    private static final class Request {
        final @Nullable Draft transaction;
        final @Nullable Runnable task;

        @Nullable
        Throwable failure;

        boolean done;
        boolean released;

        Request(@Nullable Draft transaction, @Nullable Runnable task) {
            this.transaction = transaction;
            this.task = task;
        }

        void release() {
            if (transaction != null && !released) {
                released = true;
                transaction.base().close();
            }
        }
    }

    /** Lasts until it is closed. */
    public interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    public Committer(Store store, Timeline timeline, Follower follower) {
        this.store = store;
        this.timeline = timeline;
        this.follower = follower;
        this.writer = new CommitWriter(store, timeline, follower);
    }

    /** Commits a transaction's changes. Whatever the outcome, its hold on its snapshot ends. */
    public void commit(Draft transaction) {
        Request request = new Request(transaction, null);
        try {
            await(request);
            commits.increment();
        } catch (ConflictException e) {
            conflicts.increment();
            throw e;
        } finally {
            request.release();
        }
    }

    /**
     * Runs work on a draft of the latest state while other commits wait, and commits the draft if the work changed it and
     * returned. This is how the schema changes and indexes are filled. The work may run on another thread.
     */
    public void exclusively(Consumer<Draft> work) {
        await(new Request(null, () -> {
            Draft draft = new Draft(timeline.latest());
            work.accept(draft);
            publish(draft);
        }));
    }

    /**
     * Tells a watcher of each element that a commit changes from now on, once that commit is the latest and before the
     * next begins. The watcher must be quick and must not throw.
     */
    public Watch watch(Consumer<ElementChange> watcher) {
        await(new Request(null, () -> watchers.add(watcher)));
        return () -> watchers.remove(watcher);
    }

    /**
     * Commits rows as they are, deriving nothing from them. This is how damage is repaired.
     *
     * @param rows gives, for the latest state, the changes in {@link Change#ORDER}
     */
    public void replaceRows(Function<Snapshot, List<Change>> rows) {
        await(new Request(null, () -> {
            Draft draft = new Draft(timeline.latest());
            // Gives the commit a number of its own.
            draft.setCatalog(draft.catalog());
            writer.write(draft, rows.apply(draft.base()), () -> announce(draft));
        }));
    }

    /** Keeps new readers and writers waiting, and returns once those under way have finished, unless they take too long. */
    public Seclusion seclude(Duration patience) {
        if (timeline.exclude()) {
            for (Stopwatch waited = Stopwatch.createStarted(); waited.elapsed().compareTo(patience) < 0; ) {
                if (tryLeadAlone()) {
                    return new Seclusion(store, timeline, writer, this::publish, () -> finish(List.of()));
                }
                Uninterruptibles.sleepUninterruptibly(SECLUSION_POLL);
            }
            timeline.readmit(null);
        }
        throw new ConflictException("An import this large needs the graph to itself;"
                + " end every transaction first, and let schema changes and other imports finish");
    }

    private synchronized boolean tryLeadAlone() {
        boolean alone = !closed && !leading && watchers.isEmpty() && timeline.tryRetireAll();
        leading |= alone;
        return alone;
    }

    /** Writes, without a sync, rows that no snapshot reads. */
    public void writeAside(List<Write> batch) {
        // Also after close(): the indexers record where they stopped once no commit can follow.
        Request request = new Request(null, () -> writer.writeAside(batch));
        synchronized (this) {
            waiting.add(request);
        }
        serveUntilDone(request);
    }

    /** Forgets what only closed snapshots needed. Commits do this too. */
    public void trim() {
        await(new Request(null, () -> {
            timeline.trim();
            history.trim(timeline.oldestSequence());
        }));
    }

    public long commitCount() {
        return commits.sum();
    }

    public long conflictCount() {
        return conflicts.sum();
    }

    /** Lets the waiting commits finish, and refuses later ones. */
    public void close() {
        Request last = new Request(null, () -> {});
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            waiting.add(last);
        }
        serveUntilDone(last);
    }

    private void await(Request request) {
        synchronized (this) {
            checkState(!closed, "The graph is closed");
            waiting.add(request);
        }
        serveUntilDone(request);
    }

    private void serveUntilDone(Request own) {
        for (List<Request> batch = awaitTurn(own); !batch.isEmpty(); batch = awaitTurn(own)) {
            try {
                Runnable task = batch.get(0).task;
                if (task == null) {
                    commitGroup(batch);
                } else {
                    task.run();
                }
            } catch (RuntimeException | Error e) {
                batch.stream().filter(request -> request.failure == null).forEach(request -> request.failure = e);
            } finally {
                finish(batch);
            }
        }
        if (own.failure != null) {
            Throwables.throwIfUnchecked(own.failure);
        }
    }

    /** The requests that this thread is to serve next, or none once its own is done. */
    private synchronized List<Request> awaitTurn(Request own) {
        boolean interrupted = false;
        while (leading && !own.done) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        List<Request> batch = new ArrayList<>();
        if (!own.done) {
            leading = true;
            do {
                batch.add(waiting.removeFirst());
            } while (batch.get(0).task == null && !waiting.isEmpty() && waiting.getFirst().task == null);
        }
        return batch;
    }

    private synchronized void finish(List<Request> batch) {
        batch.forEach(request -> request.done = true);
        leading = false;
        notifyAll();
    }

    private void commitGroup(List<Request> batch) {
        Group group = new Group(timeline.latest(), history, batch.size());
        for (Request request : batch) {
            try {
                group.add(requireNonNull(request.transaction));
            } catch (CardeaException e) {
                if (!group.isWhole()) {
                    throw e;
                }
                request.failure = e;
            }
        }
        // The members let go of their snapshots first, so that a lone writer leaves no old values or history behind.
        batch.forEach(Request::release);
        publish(group.draft());
    }

    private void publish(Draft draft) {
        if (draft.revision() != 0) {
            writer.write(draft, draft.rowChanges(), () -> announce(draft));
        }
    }

    private void announce(Draft draft) {
        for (Consumer<ElementChange> watcher : watchers) {
            draft.changes().forEach(watcher);
        }
        Snapshot latest = timeline.latest();
        history.trim(timeline.oldestSequence());
        if (timeline.oldestSequence() < latest.sequence()) {
            LongHashSet marks = new LongHashSet();
            WriteSet.addTo(marks, draft);
            history.add(latest.sequence(), marks);
        }
        while (timeline.expireOldestIfOverBudget(history.bytes())) {
            history.trim(timeline.oldestSequence());
        }
        follower.published(latest);
    }
}
