package dev.cardea.berkeley;

import com.sleepycat.je.CacheMode;
import com.sleepycat.je.Cursor;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.Get;
import com.sleepycat.je.ReadOptions;
import com.sleepycat.je.dbi.CursorImpl;
import com.sleepycat.je.tree.BIN;
import dev.cardea.store.Write;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Reads JE's tree a leaf at a time, without the values that lie in the log. One move of a cursor costs as much as
 * reading dozens of rows from the leaf that it is in. Leaves that were not in JE's cache leave it again at once.
 */
final class Leaves {
    private static final ReadOptions IN_PASSING = new ReadOptions().setCacheMode(CacheMode.UNCHANGED);

    private final Cursor cursor;
    private final KeyCursor moves;

    Leaves(Cursor cursor) {
        this.cursor = cursor;
        moves = new KeyCursor(cursor, IN_PASSING);
    }

    /** Of the row that a cursor is at. */
    static long placeAt(Cursor cursor) {
        return latched(cursor, at -> Place.of(at.getBIN(), at.getIndex()));
    }

    /** @param keys ascending */
    Trail trailOf(List<byte[]> keys) {
        Trail trail = new Trail(keys.size());
        int next = 0;
        while (next < keys.size()) {
            int first = next;
            if (moves.ceiling(keys.get(first)) != null) {
                next = latched(cursor, at -> layThrough(wholeLeaf(at), keys, first, trail));
            } else {
                trail.setKnown(next++, new Write(keys.get(first), null));
            }
        }
        return trail;
    }

    /** The leaf holds the first row at or after the first key. Returns the first key that is beyond it. */
    private static int layThrough(BIN leaf, List<byte[]> keys, int first, Trail trail) {
        byte[] last = leaf.getKey(leaf.getNEntries() - 1);
        int next = first;
        for (; next < keys.size() && Arrays.compareUnsigned(keys.get(next), last) <= 0; next++) {
            int index = leaf.findEntry(keys.get(next), false, true);
            if (index < 0 || leaf.isDeleted(index)) {
                trail.setKnown(next, new Write(keys.get(next), null));
            } else if (leaf.isEmbeddedLN(index)) {
                trail.setKnown(next, new Write(keys.get(next), leaf.getData(index)));
            } else {
                trail.setPlace(next, Place.of(leaf, index));
            }
        }
        return next;
    }

    interface Visitor {
        /** Returns whether to go on. */
        boolean visit(byte[] key, long place);
    }

    /** Visits the rows from a key on. No write may run meanwhile. */
    void walk(byte[] from, Visitor visitor) {
        boolean more = moves.ceiling(from) != null;
        while (more) {
            more = latched(cursor, at -> walkRest(at, visitor)) && cursor.get(null, null, Get.NEXT, IN_PASSING) != null;
        }
    }

    private static boolean walkRest(CursorImpl at, Visitor visitor) {
        BIN leaf = wholeLeaf(at);
        for (int index = at.getIndex(); index < leaf.getNEntries(); index++) {
            if (!leaf.isDeleted(index) && !visitor.visit(leaf.getKey(index), Place.of(leaf, index))) {
                return false;
            }
        }
        at.setIndex(leaf.getNEntries() - 1);
        return true;
    }

    /** JE may hold only a leaf's latest changes, if the row that was sought is among them. This may move the cursor's index. */
    private static BIN wholeLeaf(CursorImpl at) {
        at.getBIN().mutateToFullBIN(false);
        return at.getBIN();
    }

    private static <T> T latched(Cursor cursor, Function<CursorImpl, T> work) {
        CursorImpl at = DbInternal.getCursorImpl(cursor);
        at.latchBIN();
        try {
            return work.apply(at);
        } finally {
            at.releaseBIN();
        }
    }
}
