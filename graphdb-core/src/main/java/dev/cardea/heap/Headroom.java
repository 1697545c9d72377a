package dev.cardea.heap;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells when the heap is about to run out, and whose fault that is. Garbage never counts.
 *
 * <p>There are two signs. A query that keeps a small part of what it allocates creeps up to the limit while the collector
 * works ever harder, and shows as a heap that is nearly full after a collection. One that keeps all of it can go from two
 * thirds to the limit between two collections. For that there is a softly held reserve, which Java gives up before it
 * throws {@link OutOfMemoryError} at any thread.
 */
final class Headroom {
    static final Headroom OF_HEAP = new Headroom();

    private static final long MAX = Runtime.getRuntime().maxMemory();
    private static final int CHUNK_BYTES = 64 << 10;
    private static final long RESERVE_BYTES = Math.min(MAX / 16, 64 << 20);

    /** A query that has allocated less cannot have filled the heap. */
    private static final long SUSPECT_BYTES = RESERVE_BYTES / 4;

    /** Time for every running query to notice the collection and come forward. */
    private static final Duration HEARING = Duration.ofMillis(250);

    private volatile @Nullable SoftReference<byte[][]> reserve;
    private volatile int verdicts;
    private @Nullable Hearing hearing;

    /** The large queries that were running when the heap was found full. They wait for its end, and so allocate no more. */
    private static final class Hearing {
        final Stopwatch since = Stopwatch.createStarted();
        final Map<HeapWatch, Long> allocated = new HashMap<>();
    }

    /** Loaded late, because the management beans take long to start. */
    private static final class Spaces {
        static final List<MemoryPoolMXBean> FOR_LIVE_OBJECTS = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool ->
                        pool.getType() == MemoryType.HEAP && !pool.getName().contains("Survivor"))
                .toList();
    }

    private Headroom() {}

    /** False while so little of the heap is in use, garbage included, that nothing need be measured. */
    static boolean mayRunOut() {
        return used() > MAX / 8;
    }

    int verdicts() {
        return verdicts;
    }

    /**
     * Also sets the reserve aside, once the heap has filled far enough to need one.
     *
     * @param collected whether there has just been a collection
     */
    boolean hasLostReserve(boolean collected) {
        return !holdsReserve() && !renewReserve(collected);
    }

    private boolean holdsReserve() {
        SoftReference<byte[][]> present = reserve;
        return present != null && present.get() != null;
    }

    private synchronized boolean renewReserve(boolean collected) {
        long used = used();
        if (holdsReserve() || used < (collected ? MAX / 3 : MAX / 3 * 2)) {
            return true;
        }
        if (reserve != null && used >= nearlyFull()) {
            return false;
        }
        // Held only softly all along, so that setting it aside cannot itself exhaust the heap.
        int chunks = (int) (RESERVE_BYTES / CHUNK_BYTES);
        SoftReference<byte[][]> filling = new SoftReference<>(new byte[chunks][]);
        reserve = filling;
        return IntStream.range(0, chunks).allMatch(i -> fill(filling, i, new byte[CHUNK_BYTES]));
    }

    private static boolean fill(SoftReference<byte[][]> reserve, int index, byte[] chunk) {
        byte[][] chunks = reserve.get();
        if (chunks != null) {
            chunks[index] = chunk;
        }
        return chunks != null;
    }

    /** Whether a query is to fail now, given what it has allocated since it last heard of a verdict. */
    boolean condemns(HeapWatch query, long allocatedBytes, int verdictsHeard) {
        Hearing joined = allocatedBytes < SUSPECT_BYTES ? null : join(query, allocatedBytes, verdictsHeard);
        if (joined == null) {
            return false;
        }
        Uninterruptibles.sleepUninterruptibly(HEARING.minus(joined.since.elapsed()));
        return verdictOf(joined) == query;
    }

    private synchronized @Nullable Hearing join(HeapWatch query, long allocatedBytes, int verdictsHeard) {
        if (hearing == null && verdictsHeard == verdicts && isNearlyFull()) {
            hearing = new Hearing();
        }
        if (hearing != null) {
            hearing.allocated.put(query, allocatedBytes);
        }
        return hearing;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the monitor.
    private synchronized HeapWatch verdictOf(Hearing ended) {
        if (hearing == ended) {
            hearing = null;
            verdicts++;
        }
        return Collections.max(ended.allocated.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /** A young collection leaves old garbage, so only a full one can tell. Java may be set to ignore the request. */
    private boolean isNearlyFull() {
        if (usedBesidesReserve() < nearlyFull()) {
            return false;
        }
        WeakReference<Object> witness = new WeakReference<>(new Object());
        System.gc();
        return (witness.get() == null || !holdsReserve()) && usedBesidesReserve() >= nearlyFull();
    }

    /** The parallel collector may give over a fifth of the heap to survivor spaces, which a full collection leaves empty. */
    private static long nearlyFull() {
        long usable = 0;
        for (MemoryPoolMXBean space : Spaces.FOR_LIVE_OBJECTS) {
            // Eden cannot grow while it holds live objects.
            MemoryUsage usage = space.getUsage();
            long most = space.getName().contains("Eden") ? usage.getCommitted() : usage.getMax();
            usable += most < 0 ? MAX : most;
        }
        return Math.min(MAX / 100 * 86, usable / 100 * 95) - RESERVE_BYTES;
    }

    private long usedBesidesReserve() {
        return used() - (holdsReserve() ? RESERVE_BYTES : 0);
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
