package dev.cardea.store;

import dev.cardea.StorageException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Byte keys in unsigned lexicographic order, each with a byte value. Keys are never empty; values may be.
 *
 * <p><b>Threads.</b> Any number of threads may read at once, while one thread at a time writes and syncs. Reads never
 * wait for a sync. An interrupt neither ends a call nor harms the store, and the thread keeps its interrupt flag.
 *
 * <p><b>Isolation.</b> There is none. While a write runs, a read may see each of its rows as before or as after it; rows
 * that it does not touch are always seen. Once it returns, every read sees it.
 *
 * <p><b>Ownership.</b> Nobody changes an array after passing or returning it.
 *
 * <p><b>Failure.</b> Every method throws {@link dev.cardea.StorageException} when the store fails or has been closed.
 */
public interface Store extends AutoCloseable {

    /** The value of each key, in the same order; null where there is no row. */
    List<byte @Nullable []> get(List<byte[]> keys);

    /** What kind of keys are asked for together. */
    enum Batch {
        SCATTERED,
        /** With few other rows between them. */
        STRETCH,
        /** A stretch that the engine has no room for, and will ask for again if its scan is repeated. */
        UNCACHED_STRETCH
    }

    /**
     * Like {@link #get}, for one or more ascending keys whose rows may not all be needed. Where rows are long it may answer only the
     * first, and at least one, to bound the answer's size in bytes.
     */
    default List<byte @Nullable []> getAhead(List<byte[]> keys, Batch batch) {
        return get(keys);
    }

    /**
     * The first rows whose keys are at least {@code from} and below {@code to}, or in reverse the last ones, highest
     * first. A page holds at most {@code maxRows}, which is positive. It may hold fewer, to bound its size in bytes, but
     * it is empty only if the range is.
     */
    Page scan(byte[] from, byte[] to, boolean reverse, int maxRows);

    /**
     * Applies writes with distinct, ascending keys. After a crash all of them are there or none, and if they are there
     * so is every earlier batch. They need not be durable before {@link #sync()}.
     *
     * @throws WriteRefusedException if it is certain that nothing was applied; after any other failure that is unknown
     */
    void write(List<Write> batch);

    /** Like {@link #write}, for rows that will not soon be written again, so that holding them back would gain nothing. */
    default void writeOnce(List<Write> batch) {
        write(batch);
    }

    /** Returns once every batch written so far would survive a power cut. */
    void sync();

    /**
     * Copies the store, as of some moment between two batches and no earlier than this call, into an empty folder.
     * Writes go on meanwhile. The copy is on disk when this returns, and opens as a store.
     */
    default void backup(Path folder) {
        throw new StorageException("This kind of store cannot be backed up");
    }

    /** Heap that the store keeps for its own cache, which the engine leaves free. */
    default long cacheBytes() {
        return 0;
    }

    /** The part of {@link #cacheBytes()} that it has had no use for so far. It may take it at any time. */
    default long idleCacheBytes() {
        return 0;
    }

    /**
     * Offers the store more heap, of which it takes some if it is short. {@link #cacheBytes()} then tells. Its owner makes
     * an offer about twice a second, if only of nothing, and the store then lets go of what it no longer needs.
     */
    default void offerCache(long bytes) {}

    /** Ends the store's threads and releases its files. Closing twice is harmless. */
    @Override
    void close();
}
