package dev.cardea.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.CardeaException;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.ShieldedThread;
import org.slf4j.LoggerFactory;

/**
 * Fills the cache's free room in the background, in the order of the store, once the graph has shown that it is in steady
 * use. That is several times cheaper for each row than waiting for queries to miss them one by one. Of a graph that cannot
 * fit, the first rows are no likelier to be wanted than any others, so the room is left to those that are.
 */
final class CacheWarmer {
    /** A program that asks one question and ends never gets this far. */
    private static final long MISSES = 1000;

    private static final int ROWS_PER_VISIT = 1024;

    private final Timeline timeline;
    private final Thread thread = new ShieldedThread(this::warm, "cardea-cache-warmer");
    private boolean started;
    private volatile boolean stopped;

    CacheWarmer(Timeline timeline) {
        this.timeline = timeline;
    }

    synchronized void startIfDue() {
        if (!started && !stopped && timeline.misses() >= MISSES) {
            started = true;
            thread.start();
        }
    }

    synchronized void stop() {
        stopped = true;
        Uninterruptibles.joinUninterruptibly(thread);
    }

    private void warm() {
        try {
            byte[] next = Keys.slot(0, Fields.EMPTY);
            while (next != null && !stopped && timeline.graphMayFitCache()) {
                try (Snapshot snapshot = timeline.acquire()) {
                    next = snapshot.preload(next, ROWS_PER_VISIT);
                }
            }
        } catch (CardeaException e) {
            // A query that needs the row will report it.
            LoggerFactory.getLogger(CacheWarmer.class).debug("Stopped warming the cache", e);
        }
    }
}
