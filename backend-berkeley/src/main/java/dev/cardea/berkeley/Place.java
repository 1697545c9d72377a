package dev.cardea.berkeley;

import com.google.common.math.IntMath;
import com.sleepycat.je.Cursor;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.dbi.CursorImpl;
import com.sleepycat.je.utilint.DbLsn;
import java.math.RoundingMode;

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

    /** Of the row that a cursor is at. JE's public API does not tell. */
    static long of(Cursor cursor) {
        CursorImpl at = DbInternal.getCursorImpl(cursor);
        at.latchBIN();
        try {
            long sequence = at.getBIN().getLsn(at.getIndex());
            int length = at.getBIN().getLastLoggedSize(at.getIndex());
            long file = DbLsn.getFileNumber(sequence);
            long offset = DbLsn.getFileOffset(sequence);
            if (at.getBIN().isEmbeddedLN(at.getIndex())
                    || length <= 0
                    || length > MOST_LENGTH
                    || file >>> FILE_BITS != 0
                    || offset >>> OFFSET_BITS != 0) {
                return NONE;
            }
            int doublings = IntMath.log2(Math.max(length, LEAST_LENGTH), RoundingMode.CEILING)
                    - Integer.numberOfTrailingZeros(LEAST_LENGTH);
            return (((file << OFFSET_BITS) | offset) << LENGTH_BITS) | doublings;
        } finally {
            at.releaseBIN();
        }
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
