package dev.cardea.snapshot;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.cardea.StorageException;
import dev.cardea.catalog.Catalog;
import dev.cardea.config.Option;
import dev.cardea.layout.Block;
import dev.cardea.layout.Head;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.store.Store;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots that are still in use, and the way from the latest to the next. Anybody may acquire a snapshot; the
 * methods that move time on are for one committing thread at a time.
 */
public final class Timeline {
    public static final Option<Long> UNDO_SIZE = Option.number(
            "tx.undo-size",
            null,
            1024,
            Long.MAX_VALUE,
            "Bytes of heap for the old values that open transactions still see; past it the oldest transaction fails. An eighth of the heap by default.");

    /** What a snapshot costs to remember, besides its rows. */
    private static final int SNAPSHOT_BYTES = 512;

    /** In the cache, a row and two runs of edges. */
    private static final int LEAST_VERTEX_BYTES = 400;

    /** Two numbers at each end, and a locator. */
    private static final int LEAST_EDGE_BYTES = 48;

    private final Store store;
    private final Cache cache = new Cache();
    private final UndoLog undo = new UndoLog();
    private final long undoBudget;
    private final Deque<Snapshot> older = new ArrayDeque<>();
    private volatile Snapshot latest;
    private volatile long oldestSequence;
    private volatile @Nullable Exclusion exclusion;

    /** Keeps everybody from acquiring a snapshot until it ends, with nothing or with the cause of damage. */
    private record Exclusion(Thread owner, CompletableFuture<Optional<Throwable>> end) {
        void await() {
            checkState(
                    end.isDone() || !owner.equals(Thread.currentThread()),
                    "This thread cannot use the graph until its import has ended");
            Throwable damage = end.join().orElse(null);
            if (damage != null) {
                throw new StorageException(
                        "The graph has to be opened again, because an import failed: " + damage.getMessage(), damage);
            }
        }
    }

    public Timeline(Store store, Head head, Catalog catalog, long undoBudget) {
        this.store = store;

        this.undoBudget = undoBudget;
        latest = new Snapshot(store, cache, undo, head, catalog);
        oldestSequence = head.sequence();
    }

    /** The latest snapshot, held until the caller closes it. */
    public Snapshot acquire() {
        while (true) {
            Exclusion present = exclusion;
            if (present != null) {
                present.await();
            }
            Snapshot snapshot = latest;
            if (snapshot.tryHold()) {
                if (exclusion == null) {
                    return snapshot;
                }
                snapshot.close();
            }
        }
    }

    /** Makes {@link #acquire()} wait until {@link #readmit}. Returns false if somebody else has done so already. */
    public synchronized boolean exclude() {
        if (exclusion != null) {
            return false;
        }
        exclusion = new Exclusion(Thread.currentThread(), new CompletableFuture<>());
        return true;
    }

    /** After {@link #exclude()}: succeeds once every snapshot has been closed, and then the store may change unseen. */
    public boolean tryRetireAll() {
        trim();
        boolean retired = older.isEmpty() && latest.tryRetire();
        if (retired) {
            // A retired snapshot reads nothing, and the import needs one.
            latest = new Snapshot(store, cache, undo, latest.head(), latest.catalog());
        }
        return retired;
    }

    /** @param damage if not null, why nobody may read the store any more */
    public synchronized void readmit(@Nullable Throwable damage) {
        Exclusion ended = requireNonNull(exclusion);
        if (damage == null) {

            exclusion = null;
        }
        ended.end().complete(Optional.ofNullable(damage));
    }

    /** The latest snapshot, not held: only the committing thread may read rows through it. */
    public Snapshot latest() {
        return latest;
    }

    /** No snapshot in use is older than this commit. */
    public long oldestSequence() {
        return oldestSequence;
    }

    /** Call before writing the next commit's rows, with its changes in {@link Change#ORDER}. */
    public void begin(List<Change> changes) {
        undo.begin(latest.sequence() + 1, changes);
    }

    /** The store took none of the rows. If that is not certain, call nothing: readers go on needing the old values. */
    public void abandon() {
        // Under the monitor, so that a reader cannot miss both the group and the news that it is gone.
        synchronized (cache) {
            undo.abandon();
        }
    }

    /**
     * The rows are durable: from now on, new snapshots see them.
     *
     * @param newVertices those that the commit created. Their first edges need then not ask the store for runs it lacks
     */
    public void publish(List<Change> changes, long[] newVertices, Head head, Catalog catalog) {
        synchronized (cache) {
            for (int i = 0; i < newVertices.length && cache.hasRoom(); i++) {
                cache.put(Block.empty(Slots.edges(newVertices[i], true)), head.sequence());
                cache.put(Block.empty(Slots.edges(newVertices[i], false)), head.sequence());
            }
            for (Change change : changes) {
                Stored after = change.after();
                if (after == null) {
                    cache.remove(change.slot(), change.fence());
                } else {
                    cache.put(after, head.sequence());
                }
            }
            cache.evictToBudget();
        }
        older.add(latest);
        latest = new Snapshot(store, cache, undo, head, catalog);
        trim();
        undo.end(older.isEmpty() ? UndoLog.NOBODY : older.getLast().sequence());
    }

    /** Forgets the closed snapshots, and what only they needed. */
    public void trim() {
        long held = UndoLog.NOBODY;
        for (Iterator<Snapshot> each = older.iterator(); each.hasNext(); ) {
            Snapshot snapshot = each.next();
            if (snapshot.tryRetire()) {
                each.remove();
                undo.release(snapshot.sequence(), held);
            } else {
                held = snapshot.sequence();
            }
        }
        oldestSequence = (older.isEmpty() ? latest : older.getFirst()).sequence();
    }

    /**
     * Expires the oldest snapshot if the old ones cost more than their budget, and says whether it did.
     *
     * @param otherBytes what the caller keeps for their sake
     */
    public boolean expireOldestIfOverBudget(long otherBytes) {
        if (older.isEmpty() || undo.bytes() + otherBytes + (long) SNAPSHOT_BYTES * older.size() <= undoBudget) {
            return false;
        }
        Snapshot oldest = older.removeFirst();
        oldest.expire();
        undo.release(oldest.sequence(), UndoLog.NOBODY);
        trim();
        return true;
    }

    /** How often a reader has had to go to the store. */
    public long misses() {
        synchronized (cache) {
            return cache.misses();
        }
    }

    /** Sets the most heap for cached rows, which is none at first. */
    public void resizeCache(long bytes) {
        synchronized (cache) {
            cache.resize(bytes);
        }
    }

    public long cacheBudget() {
        synchronized (cache) {
            return cache.budget();
        }
    }

    /** Whether the cache has room left, and is not clearly too small for the graph. */
    public boolean graphMayFitCache() {
        Head head = latest.head();
        long leastBytes =
                head.vertices().total() * LEAST_VERTEX_BYTES + head.edges().total() * LEAST_EDGE_BYTES;
        synchronized (cache) {
            return cache.hasRoom() && leastBytes < cache.budget();
        }
    }

    public long cachedBytes() {
        synchronized (cache) {
            return cache.bytes();
        }
    }

    /** Forgets every cached row: after an import, and on closing, for elements may keep a closed graph reachable. */
    public void clearCache() {
        synchronized (cache) {
            cache.clear();
        }
    }
}
