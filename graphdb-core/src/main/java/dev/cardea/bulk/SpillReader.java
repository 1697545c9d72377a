package dev.cardea.bulk;

import dev.cardea.codec.ByteReader;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Posting;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Walks one spill of a {@link PostingSorter}. */
final class SpillReader {
    /** A posting's slot and its two lengths, at most. */
    private static final int HEADER_BYTES = 20;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final ScratchFile file;
    private final long fileEnd;
    private final int readBytes;
    private long filePosition;
    private byte[] buffer;
    private int filled;
    private long slot;
    private long head;

    /** Where the present posting starts, its term ends, and it ends. */
    private int start;

    private int termEnd;
    private int end;

    SpillReader(ScratchFile file, long from, long to, int readBytes) {
        this.file = file;
        this.readBytes = readBytes;
        filePosition = from;
        fileEnd = to;
        buffer = new byte[readBytes];
    }

    /** The first eight bytes of a range, padded with zeros, as a number that sorts as they do. */
    static long head(byte[] bytes, int from, int to) {
        long head = 0;
        if (to - from >= Long.BYTES) {
            head = (long) LONGS.get(bytes, from);
        } else {
            for (int i = from; i < to; i++) {
                head |= (bytes[i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i - from + 1));
            }
        }
        return head ^ Long.MIN_VALUE;
    }

    boolean isBefore(SpillReader other) {
        if (slot != other.slot) {
            return slot < other.slot;
        }
        return head != other.head
                ? head < other.head
                : Arrays.compareUnsigned(buffer, start, end, other.buffer, other.start, other.end) < 0;
    }

    boolean isExhausted() {
        return slot == Long.MAX_VALUE;
    }

    /** Moves to the next posting or, after the last, to a place that is behind all postings. */
    void next() {
        if (filled - end < HEADER_BYTES) {
            refill(HEADER_BYTES);
            if (filled == 0) {
                slot = Long.MAX_VALUE;
                start = 0;
                return;
            }
        }
        ByteReader header = new ByteReader(buffer, end);
        slot += header.varint();
        int termLength = header.count();
        int length = header.count();
        end = header.position();
        if (filled - end < length) {
            refill(length);
        }
        start = end;
        termEnd = start + termLength;
        end = start + length;
        head = head(buffer, start, end);
    }

    long slot() {
        return slot;
    }

    /** @param likelyTerm an array that the result shares if it has the same term */
    Posting posting(byte[] likelyTerm) {
        byte[] term = Arrays.equals(buffer, start, termEnd, likelyTerm, 0, likelyTerm.length)
                ? likelyTerm
                : Arrays.copyOfRange(buffer, start, termEnd);
        ByteReader in = new ByteReader(buffer, termEnd);
        long first = in.ordered();
        long second = in.ordered();
        return new Posting(
                term,
                first,
                second,
                in.position() == end ? Fields.EMPTY : Arrays.copyOfRange(buffer, in.position(), end));
    }

    /** Moves the unread bytes to the front, and reads on until there are as many as wanted or the spill ends. */
    private void refill(int wanted) {
        int capacity = Math.max(wanted, readBytes);
        byte[] target = capacity == buffer.length ? buffer : new byte[capacity];
        filled -= end;
        System.arraycopy(buffer, end, target, 0, filled);
        buffer = target;
        end = 0;
        int length = (int) Math.min(capacity - filled, fileEnd - filePosition);
        file.read(filePosition, buffer, filled, length);
        filePosition += length;
        filled += length;
    }
}
