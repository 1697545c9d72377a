package dev.cardea.berkeley;

import com.sleepycat.je.Cursor;
import com.sleepycat.je.DatabaseEntry;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.EnvironmentFailureException;
import com.sleepycat.je.Get;
import com.sleepycat.je.ReadOptions;
import com.sleepycat.je.dbi.NodeSequence;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Moves from key to key without missing any. JE's cursor holds no latch while it crosses to the next leaf, and if
 * that leaf splits meanwhile it may skip rows, or fail to find the parent. Every split numbers a new node, so a move during which JE has
 * numbered one is made again. A move reads no value, which keeps it short enough to fit between two splits.
 */
final class KeyCursor {
    private final Cursor cursor;
    private final @Nullable ReadOptions options;
    private final NodeSequence nodes;
    private final DatabaseEntry entry = new DatabaseEntry();

    KeyCursor(Cursor cursor, @Nullable ReadOptions options) {
        this.cursor = cursor;
        this.options = options;
        nodes = DbInternal.getCursorImpl(cursor).getDb().getEnv().getNodeSequence();
    }

    /** Moves to the first key at or after this one, and returns it if there is one. */
    byte @Nullable [] ceiling(byte[] key) {
        while (true) {
            long newest = nodes.getLastLocalNodeId();
            byte[] found = move(Get.SEARCH_GTE, key);
            if (nodes.getLastLocalNodeId() == newest) {
                return found;
            }
        }
    }

    /** Moves to the last key before this one. */
    byte @Nullable [] lower(byte[] key) {
        while (true) {
            long newest = nodes.getLastLocalNodeId();
            byte[] found = move(move(Get.SEARCH_GTE, key) == null ? Get.LAST : Get.PREV, key);
            // A running write may have put rows between the key and where the cursor began.
            while (found != null && Arrays.compareUnsigned(found, key) >= 0) {
                found = move(Get.PREV, key);
            }
            if (nodes.getLastLocalNodeId() == newest) {
                return found;
            }
        }
    }

    /** Moves on from the key that it is at. */
    byte @Nullable [] step(byte[] key, boolean reverse) {
        long newest = nodes.getLastLocalNodeId();
        byte[] found = move(reverse ? Get.PREV : Get.NEXT, key);
        if (nodes.getLastLocalNodeId() == newest) {
            return found;
        }
        return reverse ? lower(key) : ceiling(Arrays.copyOf(key, key.length + 1));
    }

    /** Of the row that it is at, unless that has just been deleted. */
    byte @Nullable [] value() {
        return cursor.get(null, entry, Get.CURRENT, options) == null ? null : entry.getData();
    }

    private byte @Nullable [] move(Get move, byte[] sought) {
        entry.setData(sought);
        long newest = nodes.getLastLocalNodeId();
        try {
            return cursor.get(entry, null, move, options) == null ? null : entry.getData();
        } catch (EnvironmentFailureException e) {
            if (nodes.getLastLocalNodeId() == newest
                    || !cursor.getDatabase().getEnvironment().isValid()) {
                throw e;
            }
            // The caller sees the new node too, and moves again.
            return null;
        }
    }
}
