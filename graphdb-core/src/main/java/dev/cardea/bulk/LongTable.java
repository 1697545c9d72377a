package dev.cardea.bulk;

import com.carrotsearch.hppc.BitMixer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hash table from longs to longs other than 0, with linear probing, in {@link ScratchPages}. The highest bits of a hash
 * pick the place, so growing reads and writes the pages in order, which matters once they are on disk.
 */
final class LongTable {
    private static final int ENTRY_BITS = 4;
    private static final int PLACE_BITS = ScratchPages.BITS - ENTRY_BITS;

    /** Keys that differ only in these bits lie side by side, so ascending ids share cache lines. */
    private static final int NEIGHBOUR_BITS = 2;

    private final ScratchPages source;
    private final long seed = ThreadLocalRandom.current().nextLong();
    private ByteBuffer[] pages = {};
    private long capacity;
    private long size;

    LongTable(ScratchPages source) {
        this.source = source;
    }

    /** 0 if the key is not here. */
    long get(long key) {
        if (size == 0) {
            return 0;
        }
        for (long place = home(key); ; place = (place + 1) & (capacity - 1)) {
            ByteBuffer page = pages[(int) (place >>> PLACE_BITS)];
            int offset = offsetOf(place);
            long value = page.getLong(offset + Long.BYTES);
            if (value == 0 || page.getLong(offset) == key) {
                return value;
            }
        }
    }

    /** The key must not be here yet. */
    void put(long key, long value) {
        if (3 * size >= 2 * capacity) {
            grow();
        }
        insert(key, value);
        size++;
    }

    private void insert(long key, long value) {
        for (long place = home(key); ; place = (place + 1) & (capacity - 1)) {
            ByteBuffer page = pages[(int) (place >>> PLACE_BITS)];
            int offset = offsetOf(place);
            if (page.getLong(offset + Long.BYTES) == 0) {
                page.putLong(offset, key).putLong(offset + Long.BYTES, value);
                return;
            }
        }
    }

    private void grow() {
        ByteBuffer[] old = pages;
        pages = new ByteBuffer[Math.max(1, 2 * old.length)];
        Arrays.setAll(pages, unused -> source.take());
        capacity = (long) pages.length << PLACE_BITS;
        for (ByteBuffer page : old) {
            for (int offset = 0; offset < ScratchPages.BYTES; offset += 1 << ENTRY_BITS) {
                long value = page.getLong(offset + Long.BYTES);
                if (value != 0) {
                    insert(page.getLong(offset), value);
                }
            }
            source.giveBack(page);
        }
    }

    private long home(long key) {
        long hash = BitMixer.mix64((key >>> NEIGHBOUR_BITS) ^ seed) >>> (Long.numberOfLeadingZeros(capacity) + 1);
        return hash ^ (key & ((1 << NEIGHBOUR_BITS) - 1));
    }

    private static int offsetOf(long place) {
        return ((int) place & ((1 << PLACE_BITS) - 1)) << ENTRY_BITS;
    }
}
