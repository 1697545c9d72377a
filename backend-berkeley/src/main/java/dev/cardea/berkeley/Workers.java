package dev.cardea.berkeley;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.store.ShieldedThread;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls where no interrupt can reach them. A caller borrows an idle thread, the one used last if it can, and both
 * spin briefly before they park, because waking a thread costs more than most reads.
 */
final class Workers implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final long CALLER_SPIN_NANOS = 30_000;
    private static final long WORKER_SPIN_NANOS = 50_000;

    private final Deque<Worker> idle = new ConcurrentLinkedDeque<>();
    private final AtomicInteger borrowed = new AtomicInteger();
    private final Semaphore readers = new Semaphore(Math.max(16, 4 * CORES));

    /** As {@link #call}, for what any number of threads may ask at once: past a bound they wait their turn. */
    <T> T read(Supplier<T> work) {
        if (Thread.currentThread() instanceof ShieldedThread own) {
            return own.shield(work);
        }
        readers.acquireUninterruptibly();
        try {
            return handOff(work);
        } finally {
            readers.release();
        }
    }

    /** Returns or throws what the work does. The caller keeps its interrupt flag. */
    <T> T call(Supplier<T> work) {
        return Thread.currentThread() instanceof ShieldedThread own ? own.shield(work) : handOff(work);
    }

    /** Ends the threads. No call may be running. */
    @Override
    public void close() {
        for (Worker worker = idle.poll(); worker != null; worker = idle.poll()) {
            worker.stopped = true;
            LockSupport.unpark(worker.thread);
            Uninterruptibles.joinUninterruptibly(worker.thread);
        }
    }

    private <T> T handOff(Supplier<T> work) {
        Call<T> call = new Call<>(work);
        Worker worker = idle.pollFirst();
        if (worker == null) {
            worker = new Worker();
            worker.thread.start();
        }
        borrowed.incrementAndGet();
        worker.next = call;
        LockSupport.unpark(worker.thread);
        await(call, CALLER_SPIN_NANOS);
        borrowed.decrementAndGet();
        idle.addFirst(worker);
        return call.outcome();
    }

    private void await(BooleanSupplier ready, long spinNanos) {
        // Spinning pays only while each caller and each worker has a core.
        if (2 * Math.max(1, borrowed.get()) <= CORES) {
            long start = System.nanoTime();
            while (!ready.getAsBoolean() && System.nanoTime() - start < spinNanos) {
                Thread.onSpinWait();
            }
        }
        boolean interrupted = false;
        while (!ready.getAsBoolean()) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Worker implements Runnable, BooleanSupplier {
        final ShieldedThread thread = new ShieldedThread(this, "cardea-store");
        volatile @Nullable Call<?> next;
        volatile boolean stopped;

        @Override
        public boolean getAsBoolean() {
            return next != null || stopped;
        }

        @Override
        public void run() {
            while (!stopped) {
                await(this, WORKER_SPIN_NANOS);
                serve();
            }
        }

        private void serve() {
            Call<?> call = next;
            if (call != null) {
                next = null;
                call.run(thread);
            }
        }
    }

    private static final class Call<T> implements BooleanSupplier {
        private final Thread caller = Thread.currentThread();
        private final Supplier<T> work;
        private @Nullable T result;
        private @Nullable Throwable failure;
        private volatile boolean done;

        Call(Supplier<T> work) {
            this.work = work;
        }

        @Override
        public boolean getAsBoolean() {
            return done;
        }

        void run(ShieldedThread thread) {
            try {
                result = thread.shield(work);
            } catch (Throwable e) {
                failure = e;
            }
            done = true;
            LockSupport.unpark(caller);
        }

        T outcome() {
            if (failure != null) {
                Throwables.throwIfUnchecked(failure);
                throw new IllegalStateException(failure);
            }
            return Objects.requireNonNull(result);
        }
    }
}
