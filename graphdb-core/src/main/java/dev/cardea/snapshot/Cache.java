package dev.cardea.snapshot;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.layout.Block;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The latest value of recently used rows, decoded and bounded in bytes. Reads take no lock; every change is made under
 * this object's monitor.
 *
 * <p>Slot numbers are dense, so vertex rows and the tails of runs, which are nearly all there is, lie in a paged array
 * and cost no hashing. The other blocks of long runs lie in a {@link BlockTree} for each run. Eviction is a clock over both. Once the cache is full, rows come in as {@link Newcomers}.
 */
final class Cache {
    /** The fewest rows that count as a stretch of a scan. */
    static final int LEAST_STRETCH = 32;

    private static final int PAGE_BITS = 8;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int PAGE_BYTES = 16 + 4 * PAGE_SIZE;
    /** The newcomers' part of the budget: enough for what a few queries have readied, and no more. */
    private static final int NEWCOMER_SHARE = 32;

    /** So a scan that might fit takes several passes to move the clock once round. */
    private static final int SCANNED_PER_AGED = 4;

    private static final VarHandle ROW = MethodHandles.arrayElementVarHandle(Stored[].class);
    private static final VarHandle PAGE = MethodHandles.arrayElementVarHandle(Stored[][].class);

    private final Map<Long, BlockTree> longRuns = new ConcurrentHashMap<>();
    private volatile Stored[][] pages = new Stored[16][];
    private Newcomers newcomers = new Newcomers();
    private PassedStretches passed = new PassedStretches();
    private long budget;
    private long bytes;
    private long misses;
    /** The weight of used rows that scans may still move the clock past, or if negative have moved it too far. */
    private long mayAge;

    private int pageHand;
    private Iterator<Block> blockHand = Collections.emptyIterator();

    void resize(long newBudget) {
        budget = newBudget;
        evictToBudget();
    }

    /** A slot's vertex row or last block, if it is here and right for that commit. */
    @Nullable
    Stored tail(long slot, long sequence) {
        Stored[][] all = pages;
        long index = pageNumber(slot);
        Stored[] page = index < all.length ? (Stored[]) PAGE.getAcquire(all, (int) index) : null;
        return page == null ? null : serve((Stored) ROW.getAcquire(page, placeInPage(slot)), sequence);
    }

    @Nullable
    Block block(long slot, byte[] probe, long sequence) {
        if (tail(slot, sequence) instanceof Block tail && tail.answers(probe)) {
            return tail;
        }
        Block block = ceiling(slot, probe);
        // Touching it first lets the processor fetch its arrays side by side.
        return block != null && block.touch() >= 0 && block.answers(probe) ? (Block) serve(block, sequence) : null;
    }

    private @Nullable Block ceiling(long slot, byte[] probe) {
        BlockTree run = longRuns.get(slot);
        return run == null ? null : run.ceiling(probe);
    }

    private static @Nullable Stored serve(@Nullable Stored row, long sequence) {
        if (row == null || row.since > sequence) {
            return null;
        }
        if (!row.used) {
            row.used = true;
        }
        return row;
    }

    /** Installs a row that no other thread has seen, as the value since a commit. */
    void put(Stored row, long since) {
        Stored replaced = install(row, since);
        if (replaced != null ? replaced.newcomer : isFullWith(0) && !newcomers.isBack(row, budget)) {
            newcomers.add(row);
        }
    }

    /**
     * Whether to {@link #install} a stretch of a scan. Any scan may fill the free room. One that is repeated may also take
     * the place of rows that nobody has used for several of its passes, so it never pushes out its own. A short one
     * that is repeated comes in at once, as single rows do.
     */
    boolean admits(Progress scan, long weight) {
        if (!isFullWith(weight)) {
            return true;
        }
        // A long scan that follows close behind another finds that each stretch has only just passed.
        long scanBytes = Math.max(passed.note(scan.firstSlot(), weight, budget), scan.stretches() * weight);
        return scanBytes <= budget && (scanBytes <= budget / NEWCOMER_SHARE || replaceUnused(weight));
    }

    /** Moves the clock more slowly than a scan goes, and says whether that has made room. */
    private boolean replaceUnused(long weight) {
        mayAge = Math.min(mayAge, 0) + weight / SCANNED_PER_AGED;
        while (isFullWith(weight) && mayAge > 0) {
            mayAge -= 1 + moveHand();
        }
        return !isFullWith(weight);
    }

    /** As {@link #put}, but never as a newcomer. Returns the row that it replaces. */
    @CanIgnoreReturnValue
    @Nullable
    Stored install(Stored row, long since) {
        row.since = since;
        bytes += row.weight();
        Stored replaced = row.isTail()
                ? (Stored) ROW.getAndSetRelease(pageOf(row.slot()), placeInPage(row.slot()), row)
                : longRuns.computeIfAbsent(row.slot(), slot -> new BlockTree()).put((Block) row);
        release(replaced);
        return replaced;
    }

    private boolean isFullWith(long more) {
        return bytes + more > budget - 2 * budget / NEWCOMER_SHARE;
    }

    /** Removes a row, unless it has been replaced or evicted already. */
    @SuppressWarnings("ReferenceEquality")
    private void dismiss(Stored row) {
        if (row.isTail()) {
            Stored[] page = pages[(int) pageNumber(row.slot())];
            if (page != null && page[placeInPage(row.slot())] == row) {
                page[placeInPage(row.slot())] = null;
                release(row);
            }
        } else if (ceiling(row.slot(), row.fence()) == row) {
            remove(row.slot(), row.fence());
        }
    }

    /** Removes a block other than a tail. */
    void remove(long slot, byte[] fence) {
        BlockTree run = longRuns.get(slot);
        if (run != null) {
            release(run.remove(fence));
            if (run.isEmpty()) {
                longRuns.remove(slot);
            }
        }
    }

    void evictToBudget() {
        while (newcomers.bytes() > budget / NEWCOMER_SHARE) {
            dismiss(newcomers.removeOldest());
        }
        while (bytes > budget) {
            moveHand();
        }
    }

    /** Moves the clock past one block or page, and evicts what is cold. Returns the weight of what it spares. */
    @CanIgnoreReturnValue
    private long moveHand() {
        if (blockHand.hasNext()) {
            Block block = blockHand.next();
            if (!isCold(block)) {
                return block.weight();
            }
            remove(block.slot(), block.fence());
        } else if (pageHand < pages.length) {
            return sweep(pageHand++);
        } else {
            pageHand = 0;
            blockHand = Iterables.concat(Iterables.transform(longRuns.values(), BlockTree::blocks))
                    .iterator();
        }
        return 0;
    }

    void clear() {
        pages = new Stored[16][];
        longRuns.clear();
        passed = new PassedStretches();
        newcomers = new Newcomers();
        blockHand = Collections.emptyIterator();
        bytes = 0;
    }

    void countMiss() {
        misses++;
    }

    long misses() {
        return misses;
    }

    /** Whether more can come in without pushing anything out. */
    boolean hasRoom() {
        return bytes < budget - budget / 8;
    }

    long budget() {
        return budget;
    }

    long bytes() {
        return bytes;
    }

    private long sweep(int index) {
        Stored[] page = pages[index];
        if (page == null) {
            return 0;
        }
        long spared = 0;
        for (int i = 0; i < PAGE_SIZE; i++) {
            if (page[i] != null && isCold(page[i])) {
                release(page[i]);
                page[i] = null;
            }
            spared += page[i] == null ? 0 : page[i].weight();
        }
        if (spared == 0) {
            pages[index] = null;
            bytes -= PAGE_BYTES;
        }
        return spared;
    }

    /** Gives a row that has been used one more turn of the clock. */
    private static boolean isCold(Stored row) {
        boolean cold = !row.used;
        row.used = false;
        return cold;
    }

    /** A page holds one part of many vertices. The collector keeps what a page refers to together, which speeds scans. */
    private static long pageNumber(long slot) {
        return (Slots.vertexOf(slot) >>> PAGE_BITS << 2) | Slots.partOf(slot);
    }

    private static int placeInPage(long slot) {
        return (int) Slots.vertexOf(slot) & (PAGE_SIZE - 1);
    }

    private Stored[] pageOf(long slot) {
        int index = Math.toIntExact(pageNumber(slot));
        Stored[][] all = pages;
        if (index >= all.length) {
            all = Arrays.copyOf(all, 2 * index);
            pages = all;
        }
        if (all[index] == null) {
            PAGE.setRelease(all, index, new Stored[PAGE_SIZE]);
            bytes += PAGE_BYTES;
        }
        return all[index];
    }

    private void release(@Nullable Stored row) {
        bytes -= row == null ? 0 : row.weight();
    }
}
