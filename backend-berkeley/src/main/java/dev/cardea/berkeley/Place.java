package dev.cardea.berkeley;

import com.sleepycat.je.tree.BIN;
import com.sleepycat.je.utilint.DbLsn;

/**
 * Where a row lies in JE's log, as the lower bits of a {@code long}: the file, the offset, and the power of two that
 * its length does not pass.
 */
final class Place {
    /** Of a row that only JE can read. */
    static final long NONE = 0;

    private static final int LENGTH_BITS = 3;
    private static final int OFFSET_BITS = 25;
    private static final int FILE_BITS = 24;
    static final int BITS = LENGTH_BITS + OFFSET_BITS + FILE_BITS;

    private static final int LEAST_LENGTH = 64;

    /** JE's own work is little beside reading a longer row. */
    private static final int MOST_LENGTH = LEAST_LENGTH << ((1 << LENGTH_BITS) - 1);

    /** Up to here JE keeps a value in its tree, and treats the copy in the log as dead. */
    private static final int EMBEDDED_BYTES = 16;

    private Place() {}

    /** Of a row in a leaf of JE's tree, which the caller has latched. JE's public API does not tell. */
    static long of(BIN leaf, int index) {
        int length = leaf.getLastLoggedSize(index);
        long file = DbLsn.getFileNumber(leaf.getLsn(index));
        long offset = DbLsn.getFileOffset(leaf.getLsn(index));
        if (leaf.isEmbeddedLN(index)
                || length <= 0
                || length > MOST_LENGTH
                || file >>> FILE_BITS != 0
                || offset >>> OFFSET_BITS != 0) {
            return NONE;
        }
        int doublings = Integer.SIZE - Integer.numberOfLeadingZeros((length - 1) / LEAST_LENGTH);
        return (((file << OFFSET_BITS) | offset) << LENGTH_BITS) | doublings;
    }

    /** Whether a row with this value is likely to have a place. */
    static boolean suits(byte[] value) {
        return value.length > EMBEDDED_BYTES && value.length < MOST_LENGTH - 2 * LEAST_LENGTH;
    }

    static long file(long place) {
        return place >>> (LENGTH_BITS + OFFSET_BITS);
    }

    static int offset(long place) {
        return (int) (place >>> LENGTH_BITS) & ((1 << OFFSET_BITS) - 1);
    }

    /** The row ends here or before. */
    static int limit(long place) {
        return offset(place) + (LEAST_LENGTH << (int) (place & ((1 << LENGTH_BITS) - 1)));
    }
}
