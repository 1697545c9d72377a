package dev.cardea.snapshot;

import com.google.common.collect.Iterables;
import dev.cardea.layout.Block;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The latest value of recently used rows, decoded and bounded in bytes. Reads take no lock; every change is made under
 * this object's monitor.
 *
 * <p>Slot numbers are dense, so vertex rows and the tails of runs, which are nearly all there is, lie in a paged array
 * and cost no hashing. The other blocks of long runs lie in an ordered map for each run. Eviction is a clock over both.
 */
final class Cache {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int PAGE_BYTES = 16 + 4 * PAGE_SIZE;
    private static final VarHandle ROW = MethodHandles.arrayElementVarHandle(Stored[].class);
    private static final VarHandle PAGE = MethodHandles.arrayElementVarHandle(Stored[][].class);

    private final Map<Long, ConcurrentNavigableMap<byte[], Block>> longRuns = new ConcurrentHashMap<>();
    private volatile Stored[][] pages = new Stored[16][];
    private long budget;
    private long bytes;
    private long misses;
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
        NavigableMap<byte[], Block> run = longRuns.get(slot);
        Map.Entry<byte[], Block> entry = run == null ? null : run.ceilingEntry(probe);
        // Touching it first lets the processor fetch its arrays side by side.
        return entry != null
                        && entry.getValue().touch() >= 0
                        && entry.getValue().answers(probe)
                ? (Block) serve(entry.getValue(), sequence)
                : null;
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
        row.since = since;
        bytes += row.weight();
        if (row.isTail()) {
            Stored[] page = pageOf(row.slot());
            release((Stored) ROW.getAndSetRelease(page, placeInPage(row.slot()), row));
        } else {
            release(longRuns.computeIfAbsent(row.slot(), slot -> new ConcurrentSkipListMap<>(Arrays::compareUnsigned))
                    .put(row.fence(), (Block) row));
        }
    }

    /** Removes a block other than a tail. */
    void remove(long slot, byte[] fence) {
        Map<byte[], Block> run = longRuns.get(slot);
        if (run != null) {
            release(run.remove(fence));
            if (run.isEmpty()) {
                longRuns.remove(slot);
            }
        }
    }

    void evictToBudget() {
        while (bytes > budget) {
            if (blockHand.hasNext()) {
                Block block = blockHand.next();
                if (isCold(block)) {
                    remove(block.slot(), block.fence());
                }
            } else if (pageHand < pages.length) {
                sweep(pageHand++);
            } else {
                pageHand = 0;
                blockHand = Iterables.concat(Iterables.transform(longRuns.values(), Map::values))
                        .iterator();
            }
        }
    }

    void clear() {
        pages = new Stored[16][];
        longRuns.clear();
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

    private void sweep(int index) {
        Stored[] page = pages[index];
        if (page == null) {
            return;
        }
        boolean empty = true;
        for (int i = 0; i < PAGE_SIZE; i++) {
            if (page[i] != null && isCold(page[i])) {
                release(page[i]);
                page[i] = null;
            }
            empty &= page[i] == null;
        }
        if (empty) {
            pages[index] = null;
            bytes -= PAGE_BYTES;
        }
    }

    /** Gives a row that has been used one more turn of the clock. */
    private static boolean isCold(Stored row) {
        boolean cold = !row.used;
        row.used = false;
        return cold;
    }

    /** A page holds one part of many vertices. The collector keeps what a page refers to together, which speeds scans. */
    private static long pageNumber(long slot) {
        return (Slots.vertexOf(slot) >>> PAGE_BITS << 2) | (slot & 3);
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
