package dev.cardea.snapshot;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.LimitException;
import dev.cardea.StorageException;
import dev.cardea.catalog.Catalog;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Head;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.layout.VertexRow;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The graph as of one commit, shared by all who read at that commit. Each holder got it from
 * {@link Timeline#acquire()} and closes it once.
 */
public final class Snapshot implements AutoCloseable {
    private static final int RETIRED = Integer.MIN_VALUE / 2;
    private static final Stored[] NO_ROWS = {};

    /** A stretch of a scan has at least one of so many vertices. */
    static final int MOST_STRETCH_SPACING = 8;

    private final Store store;
    private final Cache cache;
    private final UndoLog undo;
    private final Head head;
    private final Catalog catalog;
    private final long sequence;
    private final AtomicInteger holders = new AtomicInteger();
    private volatile boolean expired;

    Snapshot(Store store, Cache cache, UndoLog undo, Head head, Catalog catalog) {
        this.store = store;
        this.cache = cache;
        this.undo = undo;
        this.head = head;
        this.catalog = catalog;
        this.sequence = head.sequence();
    }

    public long sequence() {
        return sequence;
    }

    public Head head() {
        return head;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The vertex's row, which may say that it is absent. */
    public VertexRow vertex(long number) {
        return (VertexRow) tailOf(Slots.row(number));
    }

    public Block tail(long slot) {
        return (Block) tailOf(slot);
    }

    @Nullable
    Stored cached(long slot) {
        return cache.tail(slot, sequence);
    }

    Stored tailOf(long slot) {
        Stored cached = cached(slot);
        return cached != null ? cached : load(new long[] {slot}, 1)[0];
    }

    /**
     * Readies the rows or tails of some slots, and overwrites the array. Those that are not cached come in one visit to the
     * store. Those that are, the processor fetches from memory side by side, where later it would wait for each in turn.
     */
    public void prefetch(long[] slots, int count) {
        prefetch(slots, count, null);
    }

    /** @param scan if the slots are a stretch of one. The rows are then returned, unless the cache takes them */
    @CanIgnoreReturnValue
    Stored[] prefetch(long[] slots, int count, @Nullable Progress scan) {
        int missing = 0;
        int touched = 0;
        for (int i = 0; i < count; i++) {
            Stored cached = cached(slots[i]);
            if (cached == null) {
                slots[missing++] = slots[i];
            } else {
                touched += cached.touch();
            }
        }
        if (missing < count) {
            // Kept, so that the compiler keeps the reads.
            slots[count - 1] = touched;
        }
        Arrays.sort(slots, 0, missing);
        if (missing > 0 && scan != null) {
            return loadStretch(scan, slots, missing);
        }
        if (missing > 1) {
            load(slots, missing);
        }
        return NO_ROWS;
    }

    static boolean isStretch(long[] slots, int count) {
        if (count < Cache.LEAST_STRETCH
                || Slots.vertexOf(slots[count - 1] - slots[0]) >= (long) MOST_STRETCH_SPACING * count) {
            return false;
        }
        for (int i = 1; i < count; i++) {
            if (slots[i - 1] > slots[i]) {
                return false;
            }
        }
        return true;
    }

    /** The first of the rows, and all of them unless they are long. */
    private Stored[] read(long[] ascending, int count, Store.Batch batch) {
        List<byte[]> keys = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            keys.add(Keys.slot(ascending[i], Stored.TAIL));
        }
        List<byte @Nullable []> values = store.getAhead(keys, batch);
        Stored[] rows = new Stored[values.size()];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = Stored.decode(ascending[i], Stored.TAIL, values.get(i));
        }
        return rows;
    }

    @CanIgnoreReturnValue
    private Stored[] load(long[] slots, int count) {
        int abandoned = undo.abandoned();
        Stored[] rows = read(slots, count, isStretch(slots, count) ? Store.Batch.STRETCH : Store.Batch.SCATTERED);
        boolean sound;
        synchronized (cache) {
            cache.countMiss();
            sound = undo.abandoned() == abandoned;
            for (int i = 0; sound && i < rows.length; i++) {
                rows[i] = undone(rows[i], offer(rows[i]));
            }
            cache.evictToBudget();
        }
        requireUnretired();
        return sound ? rows : load(slots, count);
    }

    /** Returns the rows unless the cache has taken them all. */
    private Stored[] loadStretch(Progress scan, long[] slots, int count) {
        int abandoned = undo.abandoned();
        boolean hasRoom;
        synchronized (cache) {
            hasRoom = cache.hasRoom();
        }
        Stored[] rows = read(slots, count, hasRoom ? Store.Batch.STRETCH : Store.Batch.UNCACHED_STRETCH);
        long weight = 0;
        for (Stored row : rows) {
            weight += row.weight();
        }
        boolean taken;
        synchronized (cache) {
            cache.countMiss();
            taken = undo.abandoned() == abandoned && cache.admits(scan, weight);
            if (taken) {
                for (Stored row : rows) {
                    taken &= offer(row, cache::install) == null;
                }
                cache.evictToBudget();
            }
        }
        if (taken) {
            return NO_ROWS;
        }
        Arrays.setAll(rows, i -> undone(rows[i], undo.firstAfter(sequence, slots[i], Stored.TAIL)));
        requireUnretired();
        return undo.abandoned() == abandoned ? rows : NO_ROWS;
    }

    private static Stored undone(Stored row, @Nullable Change later) {
        return later == null ? row : requireNonNull(later.before());
    }

    /**
     * The block of a run that {@link Block#answers} a probe.
     *
     * @param readAhead how many blocks to read if it is not cached
     */
    public Block block(long slot, byte[] probe, int readAhead) {
        Block cached = cache.block(slot, probe, sequence);
        return cached != null ? cached : loadBlock(slot, probe, readAhead);
    }

    private Block loadBlock(long slot, byte[] probe, int readAhead) {
        int abandoned = undo.abandoned();
        List<Block> blocks = new ArrayList<>();
        for (Row row : store.scan(Keys.slot(slot, probe), Keys.slot(slot + 1, Fields.EMPTY), false, readAhead)
                .rows()) {
            blocks.add((Block) Stored.decode(slot, Keys.fenceOf(row.key()), row.value()));
        }
        if (blocks.isEmpty()) {
            blocks.add(Block.empty(slot));
        }
        boolean untouched = false;
        synchronized (cache) {
            cache.countMiss();
            if (undo.abandoned() == abandoned) {
                untouched = offer(blocks.get(0)) == null;
                blocks.subList(1, blocks.size()).forEach(this::offer);
                cache.evictToBudget();
            }
        }
        // A row holds its own range, so one that no later commit has touched owned that range at this commit too.
        Block block =
                untouched && blocks.get(0).answers(probe) ? blocks.get(0) : undo.replacedBlock(sequence, slot, probe);
        requireUnretired();
        if (undo.abandoned() != abandoned) {
            return loadBlock(slot, probe, readAhead);
        }
        if (block == null) {
            throw new StorageException("The store is damaged: a block of run " + slot + " is missing");
        }
        return block;
    }

    /** Caches the rows from a key on, and the empty runs of edges among them. Returns where to go on, or null at the end. */
    public byte @Nullable [] preload(byte[] from, int maxRows) {
        int abandoned = undo.abandoned();
        Page page = store.scan(from, Keys.afterSlots(), false, maxRows);
        List<Stored> rows = new ArrayList<>();
        for (Row row : page.rows()) {
            long slot = Keys.slotOf(row.key());
            long previous = rows.isEmpty() ? slot : rows.get(rows.size() - 1).slot();
            for (long empty = previous + 1; empty < slot && Slots.isEdges(empty); empty++) {
                rows.add(Block.empty(empty));
            }
            rows.add(Stored.decode(slot, Keys.fenceOf(row.key()), row.value()));
        }
        synchronized (cache) {
            if (undo.abandoned() != abandoned) {
                return from;
            }
            rows.stream()
                    .filter(row -> !row.isTail() || cached(row.slot()) == null)
                    .forEach(this::offer);
            cache.evictToBudget();
        }
        return page.more()
                ? Keys.successor(page.rows().get(page.rows().size() - 1).key())
                : null;
    }

    /** Caches a row just read unless a later commit has touched it, and otherwise returns what that commit did. */
    @CanIgnoreReturnValue
    private @Nullable Change offer(Stored row) {
        return offer(row, cache::put);
    }

    @CanIgnoreReturnValue
    private @Nullable Change offer(Stored row, ObjLongConsumer<Stored> keep) {
        Change later = undo.firstAfter(sequence, row.slot(), row.fence());
        // After the look-up: a snapshot is marked before the log forgets what it needs.
        if (later == null && !isRetired()) {
            keep.accept(row, sequence);
        }
        return later;
    }

    /** The next rows of slots from a key on, as they are stored and never from the cache. The page may be empty. */
    public StoredRows scan(byte[] from, int maxRows) {
        while (true) {
            int abandoned = undo.abandoned();
            Page page = store.scan(from, Keys.slot(Long.MAX_VALUE, Stored.TAIL), false, maxRows);
            byte[] through = page.more()
                    ? page.rows().get(page.rows().size() - 1).key()
                    : Keys.slot(Long.MAX_VALUE, Stored.TAIL);
            SortedMap<byte[], byte[]> rows = new TreeMap<>(Arrays::compareUnsigned);
            page.rows().forEach(row -> rows.put(row.key(), row.value()));
            for (Change later : undo.firstAfter(sequence, placeOf(from), placeOf(through))) {
                Stored before = later.before();
                rows.compute(
                        Keys.slot(later.slot(), later.fence()), (key, now) -> before == null ? null : before.encode());
            }
            requireUnretired();
            if (undo.abandoned() == abandoned) {
                return new StoredRows(rows, page.more() ? Keys.successor(through) : null);
            }
        }
    }

    /**
     * One page of a {@link #scan}.
     *
     * @param next where the following page starts, or null if there is none
     */
    public record StoredRows(SortedMap<byte[], byte[]> rows, byte @Nullable [] next) {}

    private static Change placeOf(byte[] key) {
        return new Change(Keys.slotOf(key), Keys.fenceOf(key), null, null);
    }

    public boolean isExpired() {
        return expired;
    }

    /** Call after a read: once a snapshot is retired, the log no longer corrects what it finds in the store. */
    private void requireUnretired() {
        if (isRetired()) {
            requireUnexpired();
            throw new IllegalStateException("The transaction ended while it was being read");
        }
    }

    public void requireUnexpired() {
        if (expired) {
            throw new LimitException("The transaction is too old: more has been committed since it began than "
                    + Timeline.UNDO_SIZE.key() + " allows to be remembered. Roll it back and begin again");
        }
    }

    @Override
    public void close() {
        holders.decrementAndGet();
    }

    boolean tryHold() {
        return holders.incrementAndGet() > 0;
    }

    /** Succeeds if nobody holds it, and then nobody ever will. */
    boolean tryRetire() {
        return holders.get() == 0 && holders.compareAndSet(0, RETIRED);
    }

    private boolean isRetired() {
        return holders.get() < 0;
    }

    void expire() {
        expired = true;
        holders.set(RETIRED);
    }
}
