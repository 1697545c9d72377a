package dev.cardea.store;

import static com.google.common.base.Preconditions.checkState;

import java.util.function.Supplier;

/**
 * A thread that can hold back interrupts for the length of a call. A store that an interrupt would harm hands other
 * threads' calls to threads of its own, and runs this thread's in place, which is cheaper. So the thread must not call
 * a store with its stack nearly used up.
 */
public final class ShieldedThread extends Thread {
    private final Object lock = new Object();
    private int shields;
    private boolean heldBack;

    /** A daemon thread, not yet started. */
    public ShieldedThread(Runnable task, String name) {
        super(task, name);
        setDaemon(true);
    }

    @Override
    public void interrupt() {
        synchronized (lock) {
            if (shields > 0) {
                heldBack = true;
            } else {
                super.interrupt();
            }
        }
    }

    /** Runs the work on this thread, which must be the current one. An interrupt, old or new, shows only afterwards. */
    public <T> T shield(Supplier<T> work) {
        checkState(currentThread() == this, "Only a thread itself can hold back its interrupts");
        synchronized (lock) {
            shields++;
            heldBack |= interrupted();
        }
        try {
            return work.get();
        } finally {
            synchronized (lock) {
                if (--shields == 0 && heldBack) {
                    heldBack = false;
                    super.interrupt();
                }
            }
        }
    }
}
