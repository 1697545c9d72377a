package dev.cardea.berkeley;

import com.google.common.hash.Hashing;
import com.google.common.math.IntMath;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The {@link Place}s of the rows in one range of keys, in a hash table that holds no keys. So it may lack a row, or give
 * another row's place, but it never gives a place where a row's old value lies. One thread at a time changes it.
 */
final class Sheet {
    /** How many slots from its first a key may lie in. */
    private static final int WINDOW = 32;

    private static final long PLACE_MASK = (1L << Place.BITS) - 1;

    private final byte[] from;

    /** Each is 0, or a place under the highest bits of its key's hash. */
    private final AtomicLongArray slots;

    private final int rows;

    /** Reads that JE had to answer. Threads may lose one another's counts. */
    private int detours;

    /** @param rows how many it needs room for; with none, it takes no room and keeps nothing */
    Sheet(byte[] from, int rows) {
        this.from = from;
        this.rows = rows;
        slots = new AtomicLongArray(slotsFor(rows));
    }

    static long hash(byte[] key) {
        return Hashing.farmHashFingerprint64().hashBytes(key).asLong();
    }

    static long bytesFor(int rows) {
        return (long) Long.BYTES * slotsFor(rows);
    }

    private static int slotsFor(int rows) {
        return rows == 0 ? 0 : rows + rows / 3 + WINDOW;
    }

    /** The range's first key. */
    byte[] from() {
        return from;
    }

    int rows() {
        return rows;
    }

    int detours() {
        return detours;
    }

    void addDetours(int count) {
        detours = IntMath.saturatedAdd(detours, count);
    }

    long find(long hash) {
        int slot = match(hash, first(hash));
        long entry = slot < 0 ? 0 : slots.get(slot);
        // It may have changed hands meanwhile, and then it is another row's place.
        return entry & PLACE_MASK;
    }

    /** Call before the row changes. */
    void forget(long hash) {
        for (int slot = match(hash, first(hash)); slot >= 0; slot = match(hash, slot + 1)) {
            slots.set(slot, 0);
        }
    }

    /** For a row that it does not hold. If there is no room, it stays so. */
    void put(long hash, long place) {
        for (int slot = first(hash), end = end(hash); place != Place.NONE && slot < end; slot++) {
            if (slots.get(slot) == 0) {
                slots.setRelease(slot, (hash & ~PLACE_MASK) | place);
                return;
            }
        }
    }

    private int match(long hash, int start) {
        for (int slot = start, end = end(hash); slot < end; slot++) {
            long entry = slots.get(slot);
            if (entry != 0 && ((entry ^ hash) & ~PLACE_MASK) == 0) {
                return slot;
            }
        }
        return -1;
    }

    private int first(long hash) {
        return (int) ((Integer.toUnsignedLong((int) hash) * Math.max(0, slots.length() - WINDOW)) >>> Integer.SIZE);
    }

    private int end(long hash) {
        return Math.min(first(hash) + WINDOW, slots.length());
    }
}
