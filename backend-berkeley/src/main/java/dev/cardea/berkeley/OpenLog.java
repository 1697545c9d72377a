package dev.cardea.berkeley;

import com.google.common.math.LongMath;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.DiskLimitException;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import dev.cardea.StorageException;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** JE's environment in a claimed folder, from open to close. Only a thread that holds interrupts back may call it, unless a method says otherwise. */
final class OpenLog implements Closeable {
    /** Writes stop this far short of {@code je.freeDisk}, where JE would also stop cleaning. */
    private static final long CLEANING_ROOM_BYTES = 64 << 20;

    /** About what JE logs for a row besides its key and value. */
    private static final int ROW_OVERHEAD_BYTES = 40;

    private static final long LEAST_STEP_BYTES = 4 << 20;

    private final DataFolder folder;
    private final Environment environment;
    private final BufferedTable table;
    private final Janitor janitor;
    private final LogFiles files;
    private final DirectReader reader;
    private final Surveyor surveyor;
    private final long firstTreeBytes;
    private volatile long treeBytes;

    /** The most that JE's cache and the held-back writes have taken at any offer. */
    private volatile long mostUsedBytes;

    /** The heap that the last offer left to JE's cache, the atlas and the trails together. */
    private long forAll;

    private final long heldBackBytes;
    private final long reservedBytes;

    private OpenLog(DataFolder folder, Environment environment, long heldBackBytes) throws IOException {
        this.folder = folder;
        this.environment = environment;
        this.heldBackBytes = heldBackBytes;
        EnvironmentConfig config = environment.getConfig();
        firstTreeBytes = config.getCacheSize();
        treeBytes = firstTreeBytes;
        forAll = firstTreeBytes;
        reservedBytes = LongMath.saturatedAdd(
                Long.parseLong(config.getConfigParam(EnvironmentConfig.FREE_DISK)), CLEANING_ROOM_BYTES);
        table = new BufferedTable(environment, folder, heldBackBytes);
        files = new LogFiles(folder.path());
        reader = new DirectReader(environment, table.tree().atlas(), files);
        surveyor = new Surveyor(table.tree());
        janitor = new Janitor(environment, table);
        if (hasRoomFor(0)) {
            janitor.catchUp();
        }
        janitor.start();
    }

    static OpenLog open(Path path, EnvironmentConfig config, long heldBackBytes) throws IOException {
        DataFolder folder = DataFolder.claim(path);
        Environment environment = null;
        try {
            environment = new Environment(folder.path().toFile(), config);
            return new OpenLog(folder, environment, heldBackBytes);
        } catch (IOException | RuntimeException | Error e) {
            try (folder) {
                if (environment != null) {
                    environment.close();
                }
            } catch (IOException | RuntimeException closing) {
                e.addSuppressed(closing);
            }
            throw e;
        }
    }

    BufferedTable table() {
        return table;
    }

    /** For any thread. The rows, or their deletion, as far as they can be told without JE. */
    @Nullable
    Write[] findWithoutTree(List<byte[]> keys, Store.Batch batch) {
        @Nullable Write[] found = new Write[keys.size()];
        table.find(keys, found);
        Trail trail =
                batch == Store.Batch.SCATTERED ? null : table.tree().trails().find(keys);
        if (trail != null) {
            reader.follow(trail, keys, found);
        } else {
            reader.find(keys, found);
        }
        return found;
    }

    /** Fills in the other rows, until it has read so many bytes of long ones. */
    void findInTree(List<byte[]> keys, @Nullable Write[] found, Store.Batch batch, long mostLongBytes) {
        Table tree = table.tree();
        if (batch != Store.Batch.SCATTERED) {
            Supplier<Trail> lay = () -> tree.trailOf(keys);
            reader.follow(
                    batch == Store.Batch.UNCACHED_STRETCH ? tree.trails().keep(keys, lay) : lay.get(), keys, found);
        }
        tree.find(keys, found, mostLongBytes);
    }

    long cacheBytes() {
        return heldBackBytes
                + treeBytes
                + table.tree().atlas().bytes()
                + table.tree().trails().bytes();
    }

    /** Leaves room for what is in use to double. */
    long idleCacheBytes() {
        return Math.max(0, heldBackBytes + treeBytes - 2 * mostUsedBytes);
    }

    /** Grows the caches a step at a time. The atlas and the trails take far less for a row, so they may have what JE's has grown by. */
    synchronized void offerCache(long bytes, boolean treeGrows) {
        long atlasBytes = table.tree().atlas().bytes();
        long trailBytes = table.tree().trails().bytes();
        forAll = Math.min(forAll, treeBytes + atlasBytes + trailBytes) + bytes;
        long step = Math.max(LEAST_STEP_BYTES, forAll / 16);
        long room = Math.max(0, forAll - firstTreeBytes - atlasBytes - trailBytes);
        long forTrails = Math.min(step, room / 4);
        table.tree().trails().limit(trailBytes + forTrails);
        surveyor.drawUpTo(atlasBytes + Math.min(step, room - forTrails));

        // Values leave JE's cache at once, so it is full only if the tree does not fit.
        long used = DbInternal.getNonNullEnvImpl(environment).getMemoryBudget().getCacheMemoryUsage();
        mostUsedBytes = Math.max(mostUsedBytes, used + table.heldBytes());
        long wanted = treeGrows && used > treeBytes - treeBytes / 10 ? treeBytes + treeBytes / 4 : treeBytes;
        long size = Math.max(firstTreeBytes, Math.min(wanted, forAll - atlasBytes - trailBytes));
        if (size != treeBytes) {
            Tuning.change(environment, config -> config.setCacheSize(size));
            treeBytes = size;
        }
    }

    void releaseFiles() throws IOException {
        files.release();
    }

    /** For any thread. Returns false, having done nothing, if the batch needs {@link #write}. */
    boolean tryHold(Run batch) throws IOException {
        long bytes = loggedBytes(batch);
        boolean held = environment.isValid() && hasRoomToWrite(bytes) && table.tryHold(batch);
        if (held) {
            janitor.noteWrite(bytes, deletes(batch));
        }
        return held;
    }

    void write(Run batch, boolean once) throws IOException {
        long bytes = loggedBytes(batch);
        if (!hasRoomToWrite(bytes)) {
            throw Failures.full(folder.path(), null);
        }
        try {
            table.write(batch, once);
        } catch (DiskLimitException stale) {
            try {
                // This makes JE look at the disk again.
                environment.cleanLogFile();
                table.write(batch, once);
            } catch (DiskLimitException e) {
                throw Failures.full(folder.path(), e);
            }
        }
        janitor.noteWrite(bytes, deletes(batch));
    }

    private static long loggedBytes(Run batch) {
        return batch.bytes() - (long) batch.size() * (Run.WRITE_BYTES - ROW_OVERHEAD_BYTES);
    }

    private static int deletes(Run batch) {
        int deletes = 0;
        for (Write write : batch.writes()) {
            deletes += write.value() == null ? 1 : 0;
        }
        return deletes;
    }

    private boolean hasRoomToWrite(long bytes) {
        return hasRoomFor(2 * bytes + table.heldBytes());
    }

    void backup(Path target) {
        try {
            Backup.copy(environment, table, target);
        } catch (IOException e) {
            throw new StorageException("Could not back up to " + target + ": " + e, e);
        }
    }

    @Override
    public void close() throws IOException {
        try (folder) {
            boolean sound = environment.isValid();
            try (environment;
                    table;
                    files) {
                surveyor.stop();
                janitor.finish();
            } catch (DiskLimitException e) {
                // Without room for a checkpoint the log is still synced, and the next open replays it.
                LoggerFactory.getLogger(OpenLog.class).debug("Closed without a checkpoint", e);
            }
            if (sound) {
                folder.recordSync(LogPosition.endOfFiles(folder.path(), DataFolder.list(folder.path())));
            }
            folder.removeEmptyTextLog();
        }
    }

    /** JE looks at the disk only now and then, and a write that finds it full would end reads too. */
    private boolean hasRoomFor(long bytes) {
        return environment.getHome().getUsableSpace() - bytes >= reservedBytes;
    }
}
