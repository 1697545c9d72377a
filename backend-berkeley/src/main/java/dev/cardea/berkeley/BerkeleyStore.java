package dev.cardea.berkeley;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sleepycat.je.EnvironmentConfig;
import dev.cardea.StorageException;
import dev.cardea.store.Page;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store's front: it admits calls until it is closed, runs them on {@link Workers} and explains their failures. */
final class BerkeleyStore implements Store {
    private static final long MOST_LONG_BYTES_AHEAD = 1 << 20;

    private final Path folder;
    private final Workers workers;
    private final OpenLog log;
    private final boolean cacheGrows;

    /** Each call shares it, so that closing waits for them. */
    private final StampedLock calls = new StampedLock();

    private volatile boolean closed;

    private BerkeleyStore(Path folder, Workers workers, OpenLog log, boolean cacheGrows) {
        this.cacheGrows = cacheGrows;
        this.folder = folder;
        this.workers = workers;
        this.log = log;
    }

    static BerkeleyStore open(Path folder, EnvironmentConfig config, long heldBackBytes, boolean cacheGrows) {
        Workers workers = new Workers();
        try {
            return new BerkeleyStore(
                    folder,
                    workers,
                    workers.call(explained(folder, () -> OpenLog.open(folder, config, heldBackBytes))),
                    cacheGrows);
        } catch (RuntimeException | Error e) {
            workers.close();
            throw e;
        }
    }

    @Override
    public List<byte @Nullable []> get(List<byte[]> keys) {
        return get(keys, Batch.SCATTERED, Long.MAX_VALUE);
    }

    @Override
    public List<byte @Nullable []> getAhead(List<byte[]> keys, Batch batch) {
        return get(keys, batch, MOST_LONG_BYTES_AHEAD);
    }

    private List<byte @Nullable []> get(List<byte[]> keys, Batch batch, long mostLongBytes) {
        @Nullable Write[] found = admit(() -> log.findWithoutTree(keys, batch));
        if (Arrays.asList(found).contains(null)) {
            call(true, () -> {
                log.findInTree(keys, found, batch, mostLongBytes);
                return true;
            });
        }
        List<byte @Nullable []> values = new ArrayList<>(found.length);
        for (Write row : found) {
            if (row == null) {
                break;
            }
            values.add(row.value());
        }
        return values;
    }

    @Override
    public Page scan(byte[] from, byte[] to, boolean reverse, int maxRows) {
        return call(true, () -> log.table().scan(from, to, reverse, maxRows));
    }

    @Override
    public void write(List<Write> batch) {
        Run run = Run.of(batch);
        // A hand-off and the wake-up after it would take half as long as the sync.
        if (!admit(explained(folder, () -> log.tryHold(run)))) {
            write(run, false);
        }
    }

    @Override
    public void writeOnce(List<Write> batch) {
        write(Run.of(batch), true);
    }

    private void write(Run batch, boolean once) {
        call(false, () -> {
            log.write(batch, once);
            return true;
        });
    }

    @Override
    public void sync() {
        if (admit(log.table()::isUnsynced)) {
            call(false, () -> {
                log.table().sync();
                return true;
            });
        }
    }

    @Override
    public void backup(Path target) {
        call(false, () -> {
            log.backup(target.toAbsolutePath());
            return true;
        });
    }

    @Override
    public long cacheBytes() {
        return log.cacheBytes();
    }

    @Override
    public long idleCacheBytes() {
        return log.idleCacheBytes();
    }

    @Override
    public void offerCache(long bytes) {
        call(false, () -> {
            log.offerCache(bytes, cacheGrows);
            log.releaseFiles();
            return true;
        });
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        calls.unlockWrite(calls.writeLock());
        try (workers) {
            workers.call(explained(folder, () -> {
                log.close();
                return true;
            }));
        }
    }

    @CanIgnoreReturnValue
    private <T> T call(boolean read, Callable<T> work) {
        return admit(() -> read ? workers.read(explained(folder, work)) : workers.call(explained(folder, work)));
    }

    private <T> T admit(Supplier<T> call) {
        long stamp = calls.readLock();
        try {
            if (closed) {
                throw new StorageException("The store in " + folder + " is closed");
            }
            return call.get();
        } finally {
            calls.unlockRead(stamp);
        }
    }

    private static <T> Supplier<T> explained(Path folder, Callable<T> work) {
        return () -> {
            try {
                return work.call();
            } catch (Exception e) {
                throw Failures.explain(folder, e);
            }
        };
    }
}
