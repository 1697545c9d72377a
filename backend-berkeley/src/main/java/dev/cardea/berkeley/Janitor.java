package dev.cardea.berkeley;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sleepycat.je.CheckpointConfig;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.DiskLimitException;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import com.sleepycat.je.StatsConfig;
import dev.cardea.store.ShieldedThread;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts held-back writes into the tree, and gives dead log back to the file system. Cleaning a file copies its live rows to the end of the log, and the next
 * checkpoint deletes it. While writes go on that is kept cheap, by letting half of the log be dead; when they pause, and
 * on close, the log is packed tightly.
 */
final class Janitor {
    private static final int TIDY_PERCENT_LIVE = 80;
    private static final long BYTES_PER_ROUND = 4 << 20;
    private static final long IDLE_MILLIS = 2_000;
    private static final long OPENING_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long CLOSING_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** A guess at the log that a delete makes dead. */
    private static final long DELETED_ROW_BYTES = 2 << 10;

    /** The last file cannot be cleaned, and opening reads all of it. Above this size it is worth starting a new one. */
    private static final long SMALL_FILE_BYTES = 256 << 10;

    /** JE leaves the last file and the one before it alone. */
    private static final int UNCLEANABLE_FILES = 2;

    private final Environment environment;
    private final BufferedTable table;
    private final int busyPercentLive;
    private final ShieldedThread thread = new ShieldedThread(this::runShielded, "cardea-store-janitor");
    private final Semaphore rounds = new Semaphore(0);
    private final AtomicLong written = new AtomicLong();
    private volatile boolean stopped;

    Janitor(Environment environment, BufferedTable table) {
        this.table = table;
        this.environment = environment;
        busyPercentLive =
                Integer.parseInt(environment.getConfig().getConfigParam(EnvironmentConfig.CLEANER_MIN_UTILIZATION));
    }

    /**
     * Does a little of what the last close would have, if there was none. Otherwise a short program that always exits
     * without closing would grow the folder for ever.
     */
    void catchUp() {
        long start = System.nanoTime();
        if (lastFileIsLarge() || table.heldBytes() > 0) {
            attempt(() -> tidy(() -> System.nanoTime() - start < OPENING_NANOS));
        }
    }

    void start() {
        thread.start();
    }

    void noteWrite(long loggedBytes, int deletes) {
        long bytes = loggedBytes + deletes * DELETED_ROW_BYTES;
        long after = written.addAndGet(bytes);
        if (after / BYTES_PER_ROUND != (after - bytes) / BYTES_PER_ROUND || table.isDue()) {
            rounds.release();
        }
    }

    /** Ends the thread, and if anything was written leaves the log small and quick to open, as far as time allows. */
    void finish() throws IOException {
        long start = System.nanoTime();
        stopped = true;
        rounds.release();
        Uninterruptibles.joinUninterruptibly(thread);
        if (written.get() > 0 && environment.isValid()) {
            tidy(() -> System.nanoTime() - start < CLOSING_NANOS);
            leaveLargeFile();
        }
    }

    private void runShielded() {
        thread.shield(() -> {
            run();
            return true;
        });
    }

    private void run() {
        rounds.acquireUninterruptibly();
        while (!stopped && environment.isValid()) {
            rounds.drainPermits();
            attempt(() -> {
                if (table.isDue()) {
                    table.flush();
                }
                clean(() -> !stopped && !table.isDue());
            });
            long seen = written.get();
            if (stopped || Uninterruptibles.tryAcquireUninterruptibly(rounds, IDLE_MILLIS, TimeUnit.MILLISECONDS)) {
                continue;
            }
            if (written.get() == seen) {
                attempt(() -> tidy(() -> !stopped && rounds.availablePermits() == 0));
                rounds.acquireUninterruptibly();
            }
        }
    }

    private interface Chore {
        void run() throws IOException;
    }

    private void attempt(Chore chore) {
        try {
            chore.run();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            Logger log = LoggerFactory.getLogger(Janitor.class);
            // A full disk or a broken environment is reported to the next caller.
            if (environment.isValid() && !(e instanceof DiskLimitException)) {
                log.warn("Could not clean the log in {}: {}", environment.getHome(), Failures.firstLine(e));
            }
            log.debug("Cleaning failed", e);
        }
    }

    private void tidy(BooleanSupplier mayGoOn) throws IOException {
        table.flush();
        environment.compress();
        boolean flipped = leaveLargeFile();
        aimFor(Math.max(TIDY_PERCENT_LIVE, busyPercentLive));
        try {
            if (clean(mayGoOn) || flipped) {
                environment.checkpoint(new CheckpointConfig().setForce(true).setMinimizeRecoveryTime(true));
            }
        } finally {
            aimFor(busyPercentLive);
        }
    }

    /** Returns whether it cleaned a file. */
    @CanIgnoreReturnValue
    private boolean clean(BooleanSupplier mayGoOn) {
        // Bounded, since cleaning writes files of its own and the target may be out of reach.
        int files = DbInternal.getNonNullEnvImpl(environment).getFileManager().getAllFileNumbers().length;
        int cleaned = 0;
        while (cleaned < files && mayGoOn.getAsBoolean() && environment.cleanLogFile()) {
            cleaned++;
            checkpointIfShortOfRoom();
        }
        return cleaned > 0;
    }

    /**
     * Cleaning takes room until a checkpoint deletes the cleaned files, and with none left JE refuses the checkpoint too.
     * So one is due once the log has grown by a quarter of the room that is left.
     */
    private void checkpointIfShortOfRoom() {
        long room = environment.getStats(new StatsConfig().setFast(true)).getAvailableLogSize();
        int kilobytes = Ints.saturatedCast(room / 4) >> 10;
        environment.checkpoint(new CheckpointConfig().setKBytes(Math.max(1, kilobytes)));
    }

    @CanIgnoreReturnValue
    private boolean leaveLargeFile() {
        boolean large = lastFileIsLarge();
        if (large) {
            for (int i = 0; i < UNCLEANABLE_FILES; i++) {
                DbInternal.getNonNullEnvImpl(environment).forceLogFileFlip();
            }
        }
        return large;
    }

    private boolean lastFileIsLarge() {
        return LogPosition.end(environment).offset() > SMALL_FILE_BYTES;
    }

    private void aimFor(int percentLive) {
        Tuning.change(
                environment,
                config ->
                        config.setConfigParam(EnvironmentConfig.CLEANER_MIN_UTILIZATION, String.valueOf(percentLive)));
    }
}
