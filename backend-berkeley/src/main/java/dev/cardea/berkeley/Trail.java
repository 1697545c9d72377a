package dev.cardea.berkeley;

import dev.cardea.store.Write;
import org.jspecify.annotations.Nullable;

/** What JE's tree says of some neighbouring keys, in their order. It never changes once {@link Leaves} has laid it. */
final class Trail {
    private static final int KNOWN_ROW_BYTES = 80;

    private final long[] places;

    /** The rows that are absent, or lie in the tree itself. Empty if there are none. */
    private @Nullable Write[] known = {};

    private long knownBytes;

    Trail(int rows) {
        places = new long[rows];
    }

    void setPlace(int index, long place) {
        places[index] = place;
    }

    void setKnown(int index, Write row) {
        known = known.length == 0 ? new Write[places.length] : known;
        known[index] = row;
        knownBytes += KNOWN_ROW_BYTES;
    }

    long place(int index) {
        return places[index];
    }

    @Nullable
    Write known(int index) {
        return known.length == 0 ? null : known[index];
    }

    long bytes() {
        return (long) Long.BYTES * places.length + (long) Integer.BYTES * known.length + knownBytes;
    }
}
