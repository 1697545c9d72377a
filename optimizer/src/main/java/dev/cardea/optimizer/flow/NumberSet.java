package dev.cardea.optimizer.flow;

import com.carrotsearch.hppc.LongScatterSet;
import com.carrotsearch.hppc.cursors.LongCursor;

/** Element numbers. They are dense, so once there are many a bit for every number is smaller and quicker than hashing. */
final class NumberSet {
    /** Zeroing this many bits costs about as much as hashing one number. */
    private static final int BITS_PER_NUMBER = 4096;

    private final long highest;
    private LongScatterSet hashed = new LongScatterSet();
    private long[] bits = {};

    /** @param highest no number is expected to be higher */
    NumberSet(long highest) {
        this.highest = highest;
    }

    /** Whether the number is new. */
    boolean add(long number) {
        long word = number >>> 6;
        if (word < bits.length) {
            long before = bits[(int) word];
            bits[(int) word] = before | (1L << number);
            return (before & (1L << number)) == 0;
        }
        if (bits.length == 0 && (long) hashed.size() * BITS_PER_NUMBER > highest) {
            LongScatterSet earlier = hashed;
            hashed = new LongScatterSet();
            bits = new long[Math.toIntExact((highest >>> 6) + 1)];
            for (LongCursor each : earlier) {
                add(each.value);
            }
            return add(number);
        }
        return hashed.add(number);
    }
}
