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

    /** Rows go in by their first slots, so that none lies far from its own and hardly any finds no room. */
    static Sheet of(byte[] from, long[] hashes, long[] places, int rows) {
        Sheet sheet = new Sheet(from, rows);
        int[] next = new int[sheet.slots.length()];
        for (int i = 0; i < rows; i++) {
            next[sheet.first(hashes[i])] += places[i] == Place.NONE ? 0 : 1;
        }
        for (int slot = 0, free = 0; slot < next.length; slot++) {
            int count = next[slot];
            next[slot] = Math.max(slot, free);
            free = next[slot] + count;
        }
        for (int i = 0; i < rows; i++) {
            if (places[i] != Place.NONE) {
                sheet.put(hashes[i], places[i], next[sheet.first(hashes[i])]++);
            }
        }
        return sheet;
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

    /** @param wrong a place that has turned out to be another row's, or {@link Place#NONE} */
    long find(long hash, long wrong) {
        for (int slot = first(hash), end = end(hash); slot < end; slot++) {
            long entry = slots.get(slot);
            if (matches(entry, hash) && (entry & PLACE_MASK) != wrong) {
                return entry & PLACE_MASK;
            }
        }
        return Place.NONE;
    }

    /** Call before the row changes. */
    void forget(long hash) {
        for (int slot = first(hash), end = end(hash); slot < end; slot++) {
            if (matches(slots.get(slot), hash)) {
                slots.set(slot, 0);
            }
        }
    }

    /** For a row that it does not hold. If there is no room, it stays so. */
    void put(long hash, long place) {
        put(hash, place, first(hash));
    }

    private void put(long hash, long place, int start) {
        for (int slot = start, end = end(hash); place != Place.NONE && slot < end; slot++) {
            if (slots.get(slot) == 0) {
                slots.setRelease(slot, (hash & ~PLACE_MASK) | place);
                return;
            }
        }
    }

    private static boolean matches(long entry, long hash) {
        return ((entry ^ hash) & ~PLACE_MASK) == 0 && entry != 0;
    }

    private int first(long hash) {
        return (int) ((Integer.toUnsignedLong((int) hash) * Math.max(0, slots.length() - WINDOW)) >>> Integer.SIZE);
    }

    private int end(long hash) {
        return Math.min(first(hash) + WINDOW, slots.length());
    }
}
