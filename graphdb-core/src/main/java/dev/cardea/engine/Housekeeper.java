package dev.cardea.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.store.ShieldedThread;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread that does a graph's recurring chores. It is never interrupted, and does not keep a program running. */
public final class Housekeeper {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeper.class);
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private final List<Runnable> chores = new CopyOnWriteArrayList<>();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Thread thread = new ShieldedThread(this::run, "cardea-housekeeper");

    Housekeeper() {

        thread.start();
    }

    /** Runs a quick chore about twice a second until the graph closes. One that throws is tried again. */
    public void add(Runnable chore) {
        chores.add(chore);
    }

    private void run() {
        while (!Uninterruptibles.awaitUninterruptibly(stopped, INTERVAL)) {
            for (Runnable chore : chores) {
                try {
                    chore.run();
                } catch (RuntimeException | OutOfMemoryError e) {
                    LOG.debug("A chore failed and will be tried again", e);
                }
            }
        }
    }

    void stop() {
        stopped.countDown();
        Uninterruptibles.joinUninterruptibly(thread);
        chores.clear();
    }
}
