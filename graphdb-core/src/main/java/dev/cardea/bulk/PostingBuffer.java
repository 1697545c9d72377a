package dev.cardea.bulk;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;

/**
 * Postings in memory, to be sorted once. Each is held as the length of its term, its whole length, its position, which
 * sorts as bytes, and its payload. Only longs are sorted: each has five bytes of a posting's sort key above its offset.
 * The slot comes first, and postings that tie go on to their next five bytes.
 */
final class PostingBuffer {
    private static final int OFFSET_BITS = 24;
    private static final int OFFSET_MASK = (1 << OFFSET_BITS) - 1;
    private static final int KEY_BYTES = (Long.SIZE - OFFSET_BITS) / Byte.SIZE;
    private static final int DIGIT_BITS = 11;

    /** How many postings are fetched together. Their bytes fit the processor's nearest caches. */
    private static final int FETCHED = 256;

    private final long maxBytes;
    private final ByteWriter data = new ByteWriter(1024);
    private long[] keys = new long[64];
    private long[] spare = {};
    private int size;

    /** Written only so that the compiler keeps the reads in {@link #fetch}. */
    @SuppressWarnings("UnusedVariable")
    private int fetchedSum;

    /** Takes the postings in order, each with the distance from the slot of the one before. */
    @FunctionalInterface
    interface Sink {
        void accept(long slotStep, byte[] bytes, int from, int to);
    }

    PostingBuffer(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean isFull() {
        return data.size() > OFFSET_MASK || data.size() + 2L * Long.BYTES * size >= maxBytes;
    }

    /** It must not be full. */
    void add(long slot, byte[] term, long first, long second, byte[] payload) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
        }
        keys[size++] = (slot << OFFSET_BITS) | data.size();
        data.varint(term.length)
                .varint(term.length + orderedLength(first) + orderedLength(second) + payload.length)
                .put(term)
                .ordered(first)
                .ordered(second)
                .put(payload);
    }

    /** Passes on everything, and is then empty. */
    void drainTo(Sink sink) {
        sortBySlot();
        long previousSlot = 0;
        for (int from = 0, to, fetched = 0; from < size; from = to) {
            if (from >= fetched) {
                fetched = fetch(from);
            }
            long slot = keys[from] >>> OFFSET_BITS;
            to = endOfTie(from, size);
            if (to - from > 1) {
                sortByPosition(from, to, 0);
            }
            for (int rank = from; rank < to; rank++) {
                int offset = (int) keys[rank] & OFFSET_MASK;
                ByteReader in = afterTermLength(offset);
                int length = in.count();
                sink.accept(slot - previousSlot, data.buffer(), offset, in.position() + length);
                previousSlot = slot;
            }
        }
        data.clear();
        size = 0;
    }

    /** Touches the next postings, in a loop so plain that the processor waits for many at once. Returns their end. */
    private int fetch(int from) {
        int to = Math.min(size, from + FETCHED);
        byte[] bytes = data.buffer();
        int sum = 0;
        for (int rank = from; rank < to; rank++) {
            sum += bytes[(int) keys[rank] & OFFSET_MASK];
        }
        fetchedSum = sum;
        return to;
    }

    /** A radix sort, lowest digit first, over as many digits as the slots have. */
    private void sortBySlot() {
        spare = spare.length < keys.length ? new long[keys.length] : spare;
        long anySet = 0;
        for (int i = 0; i < size; i++) {
            anySet |= keys[i];
        }
        for (int shift = OFFSET_BITS; shift < Long.SIZE && anySet >>> shift != 0; shift += DIGIT_BITS) {
            distribute(keys, spare, size, shift);
            long[] sorted = spare;
            spare = keys;
            keys = sorted;
        }
    }

    private static void distribute(long[] source, long[] target, int count, int shift) {
        int[] next = new int[(1 << DIGIT_BITS) + 1];
        for (int i = 0; i < count; i++) {
            next[digit(source[i], shift) + 1]++;
        }
        for (int digit = 1; digit < next.length; digit++) {
            next[digit] += next[digit - 1];
        }
        for (int i = 0; i < count; i++) {
            target[next[digit(source[i], shift)]++] = source[i];
        }
    }

    /** Sorts postings of one slot that agree in their first {@code depth} bytes. */
    private void sortByPosition(int from, int to, int depth) {
        boolean goesOn = false;
        for (int rank = from; rank < to; rank++) {
            int offset = (int) keys[rank] & OFFSET_MASK;
            ByteReader in = afterTermLength(offset);
            int length = in.count();
            long head = SpillReader.head(data.buffer(), in.position() + depth, in.position() + length);
            keys[rank] = (head & ~(long) OFFSET_MASK) | offset;
            goesOn |= length > depth + KEY_BYTES;
        }
        Arrays.sort(keys, from, to);
        for (int start = from, end; goesOn && start < to; start = end) {
            end = endOfTie(start, to);
            if (end - start > 1) {
                sortByPosition(start, end, depth + KEY_BYTES);
            }
        }
    }

    private int endOfTie(int from, int limit) {
        int end = from + 1;
        while (end < limit && (keys[end] ^ keys[from]) >>> OFFSET_BITS == 0) {
            end++;
        }
        return end;
    }

    private ByteReader afterTermLength(int offset) {
        ByteReader in = new ByteReader(data.buffer(), offset);
        in.varint();
        return in;
    }

    private static int digit(long key, int shift) {
        return (int) (key >>> shift) & ((1 << DIGIT_BITS) - 1);
    }

    /** How many bytes {@link ByteWriter#ordered} takes. */
    private static int orderedLength(long value) {
        return 1 + (71 - Long.numberOfLeadingZeros(value)) / Byte.SIZE;
    }
}
