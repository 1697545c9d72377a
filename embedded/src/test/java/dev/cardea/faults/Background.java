package dev.cardea.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.testing.Await;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Repeats a piece of work on a thread of its own until it is closed, and then throws what the work threw. */
final class Background implements AutoCloseable {
    private final AtomicInteger rounds = new AtomicInteger();
    private final Thread thread;
    private volatile boolean stopped;
    private volatile Throwable failure;

    /** @param work hears how many rounds there have been */
    Background(Duration pause, IntConsumer work) {
        thread = new Thread(() -> {
            try {
                while (!stopped) {
                    work.accept(rounds.get());
                    rounds.incrementAndGet();
                    LockSupport.parkNanos(pause.toNanos());
                }
            } catch (Throwable e) {
                failure = e;
            }
        });
        thread.start();
    }

    int rounds() {
        return rounds.get();
    }

    void awaitRounds(int more) {
        int wanted = rounds() + more;
        Await.until("the background work has gone on", () -> rounds() >= wanted || failure != null);
    }

    @Override
    public void close() {
        stopped = true;
        Uninterruptibles.joinUninterruptibly(thread);
        if (failure != null) {
            throw new AssertionError("The background work failed: " + failure, failure);
        }
    }
}
