package dev.cardea.berkeley;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.store.ShieldedThread;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Draws the {@link Atlas} in the background, on a thread that lasts while there is work. */
final class Surveyor {
    private final Table table;
    private volatile long mostBytes;
    private volatile boolean stopped;
    private @Nullable Thread thread;

    Surveyor(Table table) {
        this.table = table;
    }

    /** Draws what reads have shown to be wanted, until the atlas takes so much heap. */
    synchronized void drawUpTo(long bytes) {
        mostBytes = bytes;
        if (!isBusy() && next().isPresent()) {
            thread = new ShieldedThread(this::run, "cardea-store-surveyor");
            thread.start();
        }
    }

    synchronized void stop() {
        stopped = true;
        if (thread != null) {
            Uninterruptibles.joinUninterruptibly(thread);
        }
    }

    private boolean isBusy() {
        return thread != null && thread.isAlive();
    }

    private void run() {
        try {
            ((ShieldedThread) Thread.currentThread()).shield(() -> {
                for (Optional<Atlas.Task> task = next(); task.isPresent(); task = next()) {
                    table.survey(task.get());
                }

                return true;
            });
        } catch (RuntimeException | OutOfMemoryError e) {
            // A broken environment is reported to the next caller.
            LoggerFactory.getLogger(Surveyor.class).debug("Stopped drawing the atlas", e);
        }
    }

    private Optional<Atlas.Task> next() {
        return stopped ? Optional.empty() : table.atlas().nextTask(mostBytes);
    }
}
