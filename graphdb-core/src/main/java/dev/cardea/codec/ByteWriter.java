package dev.cardea.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;

/** A growing byte array. */
public final class ByteWriter {
    private byte[] bytes;
    private int size;

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    /** The buffer itself, valid up to {@link #size()} and until the next write. */
    public byte[] buffer() {
        return bytes;
    }

    public void clear() {
        size = 0;
    }

    @CanIgnoreReturnValue
    public ByteWriter put(int oneByte) {
        reserve(1);
        bytes[size++] = (byte) oneByte;
        return this;
    }

    @CanIgnoreReturnValue
    public ByteWriter put(byte[] source) {
        return put(source, 0, source.length);
    }

    @CanIgnoreReturnValue
    public ByteWriter put(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, size, to - from);
        size += to - from;
        return this;
    }

    /** The length, then the bytes. */
    @CanIgnoreReturnValue
    public ByteWriter sized(byte[] source) {
        return varint(source.length).put(source);
    }

    /** Seven bits to a byte, lowest first. */
    @CanIgnoreReturnValue
    public ByteWriter varint(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** A varint that is short for small numbers of either sign. */
    @CanIgnoreReturnValue
    public ByteWriter zigzag(long value) {
        return varint((value << 1) ^ (value >> 63));
    }

    /** The lowest {@code width} bytes, highest first. */
    @CanIgnoreReturnValue
    public ByteWriter fixed(long value, int width) {
        reserve(width);
        for (int shift = (width - 1) * 8; shift >= 0; shift -= 8) {
            bytes[size++] = (byte) (value >>> shift);
        }
        return this;
    }

    /** A number that is not negative, as its width and then its bytes, so that the bytes sort as the numbers do. */
    @CanIgnoreReturnValue
    public ByteWriter ordered(long value) {
        int width = (71 - Long.numberOfLeadingZeros(value)) / 8;
        return put(width).fixed(value, width);
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int extra) {
        if (extra > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, extra), bytes.length * 2));
        }
    }
}
