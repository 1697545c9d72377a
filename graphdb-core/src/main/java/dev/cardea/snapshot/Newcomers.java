package dev.cardea.snapshot;

import com.carrotsearch.hppc.BitMixer;
import dev.cardea.layout.Stored;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.SplittableRandom;

/**
 * The rows that a full cache keeps only for a moment. A row earns a lasting place by being missed again within a short
 * time. So neither a scan nor random reads of a large graph push out the rows in steady use, and the collector does not
 * move to its old generation what will never be read again.
 */
final class Newcomers {
    private static final int BUDGET_BYTES_PER_TRACE = 2048;
    private static final int MOST_TRACES = 1 << 24;

    private final Deque<Stored> queue = new ArrayDeque<>();
    private final SplittableRandom luck = new SplittableRandom(0);
    private long bytes;

    /** Part of the hash of each row that came lately, at a place that the rest of the hash picks. */
    private short[] traces = new short[1];

    /** Notes that a row has come, and says whether it also came a short time ago. */
    boolean isBack(Stored row, long cacheBudget) {
        int wanted = (int) Math.min(MOST_TRACES, Long.highestOneBit(cacheBudget / BUDGET_BYTES_PER_TRACE + 1));
        traces = traces.length == wanted ? traces : new short[wanted];
        long hash = BitMixer.mix64(31 * row.slot() + Arrays.hashCode(row.fence()));
        int place = (int) (hash >>> Short.SIZE) & (wanted - 1);
        boolean back = traces[place] == (short) hash;
        // Rows that share a place and come in turn would otherwise wipe out each other's trace for ever.
        if (back || traces[place] == 0 || luck.nextInt(4) == 0) {
            traces[place] = back ? 0 : (short) hash;
        }
        return back;
    }

    void add(Stored row) {
        row.newcomer = true;
        queue.add(row);
        bytes += row.weight();
    }

    /** It counts rows that have since been replaced or evicted. */
    long bytes() {
        return bytes;
    }

    Stored removeOldest() {
        Stored row = queue.removeFirst();
        bytes -= row.weight();
        return row;
    }
}
