package dev.cardea.bulk;

import com.carrotsearch.hppc.LongArrayList;
import com.google.common.primitives.Longs;
import dev.cardea.codec.Values;
import java.util.Arrays;

/**
 * Ids in their stored form, each with a number other than 0. Files often count their ids up, and such a stretch is kept
 * as its two ends, which takes no memory and misses no cache.
 */
final class IdMap {
    private static final int MAX_STRETCHES = 256;

    private final long step;
    private final LongArrayList firstIds = new LongArrayList();
    private final LongArrayList lastIds = new LongArrayList();
    private final LongArrayList firstValues = new LongArrayList();
    private final LongTable numeric;
    private final BytesTable others;

    /** @param step by how much the value grows from one id of a stretch to the next */
    IdMap(ScratchPages pages, long step) {
        this.step = step;
        numeric = new LongTable(pages);
        others = new BytesTable(pages);
    }

    /** 0 if the id is not here. */
    long get(long id) {
        int found = Arrays.binarySearch(firstIds.buffer, 0, firstIds.size(), id);
        int stretch = found >= 0 ? found : -found - 2;
        return stretch >= 0 && id <= lastIds.get(stretch) ? valueIn(stretch, id) : numeric.get(id);
    }

    long get(Object id) {
        if (id instanceof Long number) {
            return get(number.longValue());
        }
        byte[] value = others.first(Values.toBytes(id));
        return value == null ? 0 : Longs.fromByteArray(value);
    }

    /** The id must not be here yet. */
    void put(Object id, long value) {
        if (id instanceof Long number) {
            putNumber(number, value);
        } else {
            others.add(Values.toBytes(id), Longs.toByteArray(value));
        }
    }

    private void putNumber(long id, long value) {
        int last = lastIds.size() - 1;
        boolean ascends = last < 0 || id > lastIds.get(last);
        if (ascends && last >= 0 && id - 1 == lastIds.get(last) && value == valueIn(last, id)) {
            lastIds.set(last, id);
        } else if (ascends && lastIds.size() < MAX_STRETCHES) {
            firstIds.add(id);
            lastIds.add(id);
            firstValues.add(value);
        } else {
            numeric.put(id, value);
        }
    }

    private long valueIn(int stretch, long id) {
        return firstValues.get(stretch) + (id - firstIds.get(stretch)) * step;
    }
}
