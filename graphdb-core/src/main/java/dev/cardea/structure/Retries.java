package dev.cardea.structure;

import com.google.common.base.Stopwatch;
import dev.cardea.ConflictException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Runs work again after it has lost a race. */
final class Retries {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final long FIRST_PAUSE_NANOS = 100_000;
    private static final long LONGEST_PAUSE_NANOS = 50_000_000;

    private Retries() {}

    /** Throws the last conflict once the thread is interrupted, or has gone on losing for a minute. */
    static <R> R onConflict(Supplier<R> work) {
        Stopwatch losing = null;
        for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            try {
                return work.get();
            } catch (ConflictException e) {
                losing = losing == null ? Stopwatch.createStarted() : losing;
                if (Thread.currentThread().isInterrupted() || losing.elapsed().compareTo(PATIENCE) > 0) {
                    throw e;
                }
                // At random, so that the losers of one race do not meet again.
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause));
            }
        }
    }
}
