package dev.cardea.store;

import com.google.common.collect.Streams;
import dev.cardea.StorageException;
import dev.cardea.store.memory.MemoryStore;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A store on a simulated disk that loses power and fails on demand. Its rows outlive each {@link #open()}, so a test
 * can open a graph with {@link #settings()}, cut the power, close the graph and open it again.
 */
public final class FaultyStore implements AutoCloseable {
    private static final Map<Path, FaultyStore> BY_FOLDER = new ConcurrentHashMap<>();

    /** What can go wrong. Each fault strikes one call. */
    public enum Fault {
        /** A write shows its rows for a moment, takes them back and says so with {@link WriteRefusedException}. */
        WRITE_REFUSED,
        /** A write applies nothing, but the caller cannot know. */
        WRITE_LOST,
        /** A write is applied, but the caller cannot know. */
        WRITE_APPLIED,
        /** A sync fails and makes nothing durable. */
        SYNC_LOST,
        /** A sync makes everything durable, yet fails. */
        SYNC_APPLIED;

        boolean strikesSync() {
            return this == SYNC_LOST || this == SYNC_APPLIED;
        }
    }

    private final Path folder;
    private final Store rows = new MemoryStore();
    /** For each unsynced batch, oldest first, the writes that take it back. */
    private final Deque<List<Write>> undo = new ArrayDeque<>();

    private volatile Handle current;
    private Fault armed;
    private int callsBeforeFault;
    private boolean ignoreSyncs;
    private volatile Runnable afterRead = () -> {};
    private volatile Runnable duringRefusal = () -> {};

    /** The folder names this store, and holds whatever else a graph keeps there, such as search indexes. */
    public FaultyStore(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
        BY_FOLDER.put(this.folder, this);
    }

    static FaultyStore at(Path folder) {
        return Objects.requireNonNull(BY_FOLDER.get(folder.toAbsolutePath().normalize()), "no FaultyStore there");
    }

    /** The settings that open a graph on this store. */
    public Map<String, String> settings() {
        return Map.of("storage.backend", FaultyStoreProvider.NAME, StoreProvider.DIRECTORY.key(), folder.toString());
    }

    /** Opens the store as a restarted process would. It is in use until the result is closed or the power is cut. */
    public synchronized Store open() {
        if (current != null) {
            throw new StorageException(folder + " is in use");
        }
        current = new Handle();
        return current;
    }

    /** Makes the next write or sync, whichever the fault concerns, fail. */
    public void failNext(Fault fault) {
        failAfter(0, fault);
    }

    /** Lets so many writes or syncs, whichever the fault concerns, succeed, and fails the one after. */
    public synchronized void failAfter(int calls, Fault fault) {
        armed = fault;
        callsBeforeFault = calls;
    }

    /** Runs on the reading thread once it has its rows, and may wait or throw. */
    public void afterEachRead(Runnable action) {
        afterRead = action;
    }

    /** Runs on the writing thread while the rows of a write that is to be refused can be read. */
    public void duringEachRefusal(Runnable action) {
        duringRefusal = action;
    }

    /** Whether a fault is still to strike. */
    public synchronized boolean armed() {
        return armed != null;
    }

    /** From now on a sync returns without making anything durable. This shows that a durability check can fail. */
    public synchronized void ignoreSyncs() {
        ignoreSyncs = true;
    }

    /** Drops every unsynced batch. The open store, if any, fails all further calls. */
    public void cutPower() {
        cutPower(0);
    }

    /** As {@link #cutPower()}, but up to so many of the oldest unsynced batches happened to reach the disk. */
    public synchronized void cutPower(int survivingBatches) {
        current = null;
        armed = null;
        while (undo.size() > survivingBatches) {
            rows.write(undo.removeLast());
        }
        undo.clear();
    }

    /** Discards the rows. */
    @Override
    public void close() {
        BY_FOLDER.remove(folder, this);
        rows.close();
    }

    private synchronized void write(Handle handle, List<Write> batch) {
        handle.checkCurrent();
        for (int i = 1; i < batch.size(); i++) {
            if (Arrays.compareUnsigned(batch.get(i - 1).key(), batch.get(i).key()) >= 0) {
                throw new AssertionError("The keys of a batch must be distinct and ascending");
            }
        }
        Fault fault = takeFault(false);

        if (fault != Fault.WRITE_LOST) {
            List<byte[]> keys = batch.stream().map(Write::key).toList();
            undo.add(Streams.zip(keys.stream(), rows.get(keys).stream(), Write::new)
                    .toList());
            rows.write(batch);
        }
        if (fault == Fault.WRITE_REFUSED) {
            duringRefusal.run();
            rows.write(undo.removeLast());
            throw new WriteRefusedException("The simulated disk is full", null);
        }
        if (fault != null) {
            throw new StorageException("The simulated disk failed during a write");
        }
    }

    private synchronized void sync(Handle handle) {
        handle.checkCurrent();
        Fault fault = takeFault(true);
        if (fault != Fault.SYNC_LOST && !ignoreSyncs) {
            undo.clear();
        }
        if (fault != null) {
            throw new StorageException("The simulated disk failed during a sync");
        }
    }

    private synchronized void release(Handle handle) {
        if (current == handle) {
            current = null;
        }
    }

    private Fault takeFault(boolean sync) {
        Fault fault = armed;
        if (fault == null || fault.strikesSync() != sync || callsBeforeFault-- > 0) {
            return null;
        }
        armed = null;
        return fault;
    }

    private final class Handle implements Store {

        @Override
        public List<byte[]> get(List<byte[]> keys) {
            List<byte[]> values = rows.get(keys);
            checkCurrent();
            afterRead.run();
            return values;
        }

        @Override
        public Page scan(byte[] from, byte[] to, boolean reverse, int maxRows) {
            Page page = rows.scan(from, to, reverse, maxRows);
            checkCurrent();
            afterRead.run();
            return page;
        }

        @Override
        public void write(List<Write> batch) {
            FaultyStore.this.write(this, batch);
        }

        @Override
        public void sync() {
            FaultyStore.this.sync(this);
        }

        @Override
        public void close() {
            release(this);
        }

        void checkCurrent() {
            if (current != this) {
                throw new StorageException("The store is closed, or has lost power");
            }
        }
    }
}
