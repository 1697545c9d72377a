package dev.cardea.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for what happens in the background, on the calling thread and so in its transaction. */
public final class Await {
    /** Far more than the slowest machine needs, for only a test that fails waits this long. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private Await() {}

    /** Returns once the condition has been seen to hold. What it throws fails the test at once. */
    public static void until(String what, Callable<Boolean> condition) {
        Stopwatch waited = Stopwatch.createStarted();
        try {
            while (!condition.call()) {
                assertThat(waited.elapsed()).as("the wait until %s", what).isLessThan(PATIENCE);
                Thread.sleep(10);
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
