package dev.cardea.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;

/** Reads what {@link ByteWriter} wrote. */
public final class ByteReader {
    private final byte[] bytes;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0);
    }

    public ByteReader(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public byte[] buffer() {
        return bytes;
    }

    public int position() {
        return position;
    }

    /** Moves past some bytes and returns where they start. */
    @CanIgnoreReturnValue
    public int skip(int count) {
        position += count;
        return position - count;
    }

    public int unsignedByte() {
        return bytes[position++] & 0xFF;
    }

    public byte[] sized() {
        int length = count();
        return Arrays.copyOfRange(bytes, skip(length), position);
    }

    public long varint() {
        byte next = bytes[position++];
        long value = next & 0x7F;
        for (int shift = 7; next < 0; shift += 7) {
            next = bytes[position++];
            value |= (next & 0x7FL) << shift;
        }
        return value;
    }

    /** A varint that fits an int. */
    public int count() {
        return (int) varint();
    }

    public long zigzag() {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    public long fixed(int width) {
        long value = 0;
        for (int i = 0; i < width; i++) {
            value = (value << 8) | unsignedByte();
        }
        return value;
    }

    public long ordered() {
        return fixed(unsignedByte());
    }
}
