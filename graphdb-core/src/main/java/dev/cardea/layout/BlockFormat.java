package dev.cardea.layout;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;

/** A block as stored: each term shares its start with the one before, and numbers are differences. */
final class BlockFormat {
    private static final int SECONDS = 1;
    private static final int PAYLOADS = 2;
    private static final int DEGREES = 4;

    private BlockFormat() {}

    static byte[] encode(Block block) {
        byte[] bytes = block.bytes();
        long[] degrees = block.storedDegrees();
        ByteWriter out = new ByteWriter(40 + block.low().length + bytes.length + 10 * block.size());
        out.put((block.hasSeconds() ? SECONDS : 0)
                | (block.hasPayloads() ? PAYLOADS : 0)
                | (degrees.length > 0 ? DEGREES : 0));
        out.sized(block.low()).varint(block.size()).varint(block.groups()).varint(bytes.length);
        if (degrees.length > 0) {
            out.varint(degrees.length);
            Arrays.stream(degrees).forEach(out::varint);
        }
        for (int group = 0; group < block.groups(); group++) {
            int start = block.termStart(group);
            int end = block.termEnd(group);
            int shared = group == 0 ? 0 : Arrays.mismatch(bytes, block.termStart(group - 1), start, bytes, start, end);
            out.varint(shared).varint(end - start - shared).put(bytes, start + shared, end);
            out.varint(block.groupStart(group + 1) - block.groupStart(group));
        }
        for (int i = 0; i < block.size(); i++) {
            out.zigzag(block.first(i) - (i == 0 ? 0 : block.first(i - 1)));
            if (block.hasSeconds()) {
                out.zigzag(block.second(i) - (i == 0 ? 0 : block.second(i - 1)));
            }
            if (block.hasPayloads()) {
                out.varint(block.payloadEnd(i) - block.payloadStart(i));
            }
        }
        return out.put(bytes, block.size() == 0 ? 0 : block.payloadStart(0), bytes.length)
                .toBytes();
    }

    static Block decode(long slot, byte[] fence, byte[] value) {
        ByteReader in = new ByteReader(value);
        int flags = in.unsignedByte();
        boolean seconds = (flags & SECONDS) != 0;
        boolean payloads = (flags & PAYLOADS) != 0;
        byte[] low = in.sized();
        int size = in.count();
        int groups = in.count();
        byte[] bytes = new byte[in.count()];
        long[] degrees = (flags & DEGREES) == 0 ? Block.NO_LONGS : new long[in.count()];
        for (int i = 0; i < degrees.length; i++) {
            degrees[i] = in.varint();
        }
        int[] ends = new int[2 * groups + (payloads ? size : 0)];
        int filled = 0;
        for (int group = 0, previous = 0, postings = 0; group < groups; group++) {
            int shared = in.count();
            int own = in.count();
            System.arraycopy(bytes, previous, bytes, filled, shared);
            System.arraycopy(value, in.skip(own), bytes, filled + shared, own);
            previous = filled;
            filled += shared + own;
            postings += in.count();
            ends[group] = filled;
            ends[groups + group] = postings;
        }
        long[] numbers = new long[seconds ? 2 * size : size];
        long first = 0;
        long second = 0;
        for (int i = 0, payloadEnd = filled; i < size; i++) {
            first += in.zigzag();
            numbers[i] = first;
            if (seconds) {
                second += in.zigzag();
                numbers[size + i] = second;
            }
            if (payloads) {
                payloadEnd += in.count();
                ends[2 * groups + i] = payloadEnd;
            }
        }
        System.arraycopy(value, in.position(), bytes, filled, bytes.length - filled);
        return new Block(
                slot,
                low.length == 0 ? Fields.EMPTY : low,
                fence[0] == Stored.TAIL[0] ? Stored.TAIL : fence,
                size,
                groups,
                ends,
                bytes,
                numbers,
                degrees);
    }
}
