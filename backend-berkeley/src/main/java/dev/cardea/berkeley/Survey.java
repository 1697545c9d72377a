package dev.cardea.berkeley;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers the places for one sheet of the {@link Atlas}. */
final class Survey implements Leaves.Visitor {
    private final Atlas.Task task;
    private final long[] hashes;
    private final long[] places;
    private int rows;
    private byte @Nullable [] rest;

    Survey(Atlas.Task task) {
        this.task = task;
        hashes = new long[task.mostRows()];
        places = new long[hashes.length];
    }

    @Override
    public boolean visit(byte[] key, long place) {
        if (task.to() != null && Arrays.compareUnsigned(key, task.to()) >= 0) {
            return false;
        }
        if (rows == hashes.length) {
            rest = key;
            return false;
        }
        hashes[rows] = Sheet.hash(key);
        places[rows++] = place;
        return true;
    }

    void enterInto(Atlas atlas) {
        atlas.complete(task, Sheet.of(task.sheet().from(), hashes, places, rows), rest);
    }
}
