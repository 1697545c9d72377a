package dev.cardea.bulk;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.cardea.codec.ByteWriter;
import dev.cardea.layout.Posting;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Sorts postings by slot and then by {@link Posting#ORDER}. Each time its buffer is full it sorts that and appends it to a
 * file as a <em>spill</em>; {@link MergedSpills} reads them all back as one. A posting is held as its position, which sorts
 * as bytes, and then its payload.
 */
final class PostingSorter implements AutoCloseable {
    private static final int INDEX_BITS = 20;
    private static final int INDEX_MASK = (1 << INDEX_BITS) - 1;
    private static final int DIGIT_BITS = 11;

    /** What the arrays take for each posting while they are sorted. */
    private static final int BYTES_PER_POSTING = 32;

    /** A larger buffer would save little merging, and miss the processor's caches more often. */
    private static final long MAX_BUFFER_BYTES = 32 << 20;

    private static final int WRITE_BYTES = 256 << 10;

    private final ScratchFile file;
    private final long budget;
    private final long bufferBytes;
    private final LongArrayList spillEnds = new LongArrayList();
    private ByteWriter data = new ByteWriter(1024);

    /** Each posting's slot and, in the lowest bits, its index. */
    private long[] keys = new long[64];

    private long[] spare = {};
    private int[] starts = new int[keys.length + 1];
    private int[] termLengths = new int[keys.length];
    private int size;
    private long total;

    PostingSorter(Path folder, long budget) {
        file = new ScratchFile(folder);
        this.budget = budget;
        // Growing arrays may be twice as large as their content.
        bufferBytes = Math.min(budget / 2, MAX_BUFFER_BYTES);
    }

    long total() {
        return total;
    }

    void add(long slot, byte[] term, long first, long second, byte[] payload) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            starts = Arrays.copyOf(starts, 2 * size + 1);
            termLengths = Arrays.copyOf(termLengths, 2 * size);
        }
        keys[size] = (slot << INDEX_BITS) | size;
        termLengths[size] = term.length;
        starts[++size] =
                data.put(term).ordered(first).ordered(second).put(payload).size();
        total++;
        if (size > INDEX_MASK || data.size() + (long) size * BYTES_PER_POSTING >= bufferBytes) {
            spill();
        }
    }

    /** Everything that was added, in order. Nothing may be added after this. */
    MergedSpills sorted() {
        if (size > 0) {
            spill();
        }
        data = new ByteWriter(0);
        keys = spare = new long[0];
        starts = termLengths = new int[0];
        return new MergedSpills(file, spillEnds.toArray(), bufferBytes + budget / 4);
    }

    private void spill() {
        sortBySlot();
        ByteWriter out = new ByteWriter(Math.min(WRITE_BYTES, data.size()));
        long previousSlot = 0;
        for (int from = 0, to; from < size; from = to) {
            long slot = keys[from] >>> INDEX_BITS;
            to = from + 1;
            while (to < size && keys[to] >>> INDEX_BITS == slot) {
                to++;
            }
            if (to - from == 1) {
                write(out, slot - previousSlot, from);
            } else {
                int[] order = IndirectSort.mergesort(from, to - from, this::compare);
                for (int i = 0; i < order.length; i++) {
                    write(out, i == 0 ? slot - previousSlot : 0, order[i]);
                }
            }
            previousSlot = slot;
        }
        file.append(out.buffer(), out.size());
        spillEnds.add(file.size());
        data.clear();
        size = 0;
    }

    private void write(ByteWriter out, long slotStep, int rank) {
        int index = (int) keys[rank] & INDEX_MASK;
        out.varint(slotStep)
                .varint(termLengths[index])
                .varint(starts[index + 1] - starts[index])
                .put(data.buffer(), starts[index], starts[index + 1]);
        if (out.size() >= WRITE_BYTES) {
            file.append(out.buffer(), out.size());
            out.clear();
        }
    }

    /** A radix sort, lowest digit first, over as many digits as the slots have. */
    private void sortBySlot() {
        spare = spare.length < keys.length ? new long[keys.length] : spare;
        long anySet = 0;
        for (int i = 0; i < size; i++) {
            anySet |= keys[i];
        }
        for (int shift = INDEX_BITS; shift < Long.SIZE && anySet >>> shift != 0; shift += DIGIT_BITS) {
            int[] next = new int[(1 << DIGIT_BITS) + 1];
            for (int i = 0; i < size; i++) {
                next[digit(keys[i], shift) + 1]++;
            }
            for (int digit = 1; digit < next.length; digit++) {
                next[digit] += next[digit - 1];
            }
            for (int i = 0; i < size; i++) {
                spare[next[digit(keys[i], shift)]++] = keys[i];
            }
            long[] sorted = spare;
            spare = keys;
            keys = sorted;
        }
    }

    private static int digit(long key, int shift) {
        return (int) (key >>> shift) & ((1 << DIGIT_BITS) - 1);
    }

    private int compare(int rank, int otherRank) {
        int a = (int) keys[rank] & INDEX_MASK;
        int b = (int) keys[otherRank] & INDEX_MASK;
        return Arrays.compareUnsigned(data.buffer(), starts[a], starts[a + 1], data.buffer(), starts[b], starts[b + 1]);
    }

    @Override
    public void close() {
        file.close();
    }
}
