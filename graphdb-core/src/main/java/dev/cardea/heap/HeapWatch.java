package dev.cardea.heap;

import dev.cardea.LimitException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;

/** Watches the queries of one transaction. */
public final class HeapWatch {
    /** Between collections too, for one that overflows may leave the canary alive. */
    private static final int LOOK_EVERY = 4096;

    private static final long NOT_MEASURED = -1;

    /** Nothing else refers to its object, so it is cleared by the next collection. */
    private static volatile WeakReference<Object> latestCanary = new WeakReference<>(new Object());

    private WeakReference<Object> canary = latestCanary;
    private int untilLook = LOOK_EVERY;
    private long thread = NOT_MEASURED;
    private long allocatedBefore;
    private int verdictsBefore;

    /** Loaded late, because the management beans take long to start. */
    private static final class Allocation {
        static final com.sun.management.ThreadMXBean THREADS =
                (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    }

    /** A new query begins, which is not to blame for earlier ones. */
    public void restart() {
        thread = NOT_MEASURED;
    }

    /**
     * Call for each small piece of a query's work, at a point where it may fail.
     *
     * @throws LimitException if the heap is running out and this query is the likeliest cause
     */
    public void step() {
        if (--untilLook <= 0 || canary.get() == null) {
            look();
        }
    }

    /** What a query throws when it has filled the heap. */
    public static LimitException exhausted() {
        return new LimitException(
                "The query was stopped because it had filled the heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB. Bound its repeat(), path(), order(), group() or fold(), read its results one by one, or give Java more heap with -Xmx");
    }

    private void look() {
        untilLook = LOOK_EVERY;
        boolean collected = canary.get() == null;
        if (collected) {
            renewCanary();
        }
        if (thread == NOT_MEASURED && !Headroom.mayRunOut()) {
            return;
        }
        Headroom headroom = Headroom.OF_HEAP;
        boolean tight = headroom.hasLostReserve(collected);
        if (tight) {
            untilLook = 1;
        }
        long allocated = Allocation.THREADS.getCurrentThreadAllocatedBytes();
        if (thread != Thread.currentThread().getId() || verdictsBefore != headroom.verdicts()) {
            // After a verdict everybody starts afresh, or the next in line would fail before the memory is free.
            thread = Thread.currentThread().getId();
            verdictsBefore = headroom.verdicts();
            allocatedBefore = allocated;
        } else if ((tight || collected) && headroom.condemns(this, allocated - allocatedBefore, verdictsBefore)) {
            throw exhausted();
        }
    }

    private void renewCanary() {
        canary = latestCanary;
        if (canary.get() == null) {
            canary = new WeakReference<>(new Object());
            latestCanary = canary;
        }
    }
}
