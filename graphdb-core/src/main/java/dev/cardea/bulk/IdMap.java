package dev.cardea.bulk;

import com.google.common.primitives.Longs;
import dev.cardea.codec.Values;

/** Ids in their stored form, each with a number other than 0. */
final class IdMap {
    private final LongTable numeric;
    private final BytesTable others;

    IdMap(ScratchPages pages) {
        numeric = new LongTable(pages);
        others = new BytesTable(pages);
    }

    /** 0 if the id is not here. */
    long get(long id) {
        return numeric.get(id);
    }

    long get(Object id) {
        if (id instanceof Long number) {
            return numeric.get(number);
        }
        byte[] value = others.first(Values.toBytes(id));
        return value == null ? 0 : Longs.fromByteArray(value);
    }

    /** The id must not be here yet. */
    void put(Object id, long value) {
        if (id instanceof Long number) {
            numeric.put(number, value);
        } else {
            others.add(Values.toBytes(id), Longs.toByteArray(value));
        }
    }
}
