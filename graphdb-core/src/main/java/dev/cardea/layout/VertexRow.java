package dev.cardea.layout;

import dev.cardea.catalog.Kind;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A vertex: its label's number and then its fields, each of which is a {@link VertexField}. */
public final class VertexRow extends Stored implements ElementRow {
    private final long number;
    private final byte[] bytes;
    private final int end;

    /** Kept here, so that what only needs the vertex to exist does not wait for its bytes. */
    private final int label;

    /**
     * Keys fall into 16 buckets by their lowest bits. For each, one byte of these says where to start looking for a field,
     * or is 0 if there is none. They spare a read the walk past all earlier fields.
     */
    private long lowBuckets;

    private long highBuckets;
    /** A bit for each bucket that has several fields. */
    private char crowded;

    private final boolean mapped;

    /** @param mapped whether it will be read often enough to repay one walk over its fields now */
    VertexRow(long number, byte[] bytes, int end, boolean mapped) {
        this.number = number;
        this.bytes = bytes;
        this.end = end;
        this.label = end == 0 ? 0 : Fields.key(bytes, 0);
        this.mapped = mapped && end > 0;
        if (this.mapped) {
            mapFields();
        }
    }

    private void mapFields() {
        int from = 0;
        for (int field = start(); field < end; field = Fields.after(bytes, field)) {
            from = field <= 0xFF ? field : from;
            int key = Fields.key(bytes, field);
            if (searchStart(key) != 0) {
                crowded = (char) (crowded | (1 << (key & 15)));
            } else if ((key & 8) == 0) {
                lowBuckets |= (long) from << ((key & 7) * Byte.SIZE);
            } else {
                highBuckets |= (long) from << ((key & 7) * Byte.SIZE);
            }
        }
    }

    private int searchStart(int key) {
        return (int) (((key & 8) == 0 ? lowBuckets : highBuckets) >>> ((key & 7) * Byte.SIZE)) & 0xFF;
    }

    @Override
    public int first(int key) {
        int from = mapped ? searchStart(key) : start();
        return from == 0 ? Fields.NONE : Fields.find(bytes, from, end, key);
    }

    @Override
    public int next(int field, int key) {
        return mapped && (crowded & (1 << (key & 15))) == 0 ? Fields.NONE : ElementRow.super.next(field, key);
    }

    public static VertexRow of(long number, int label, byte[] fields) {
        byte[] bytes =
                new ByteWriter(fields.length + 10).varint(label).put(fields).toBytes();
        return new VertexRow(number, bytes, bytes.length, false);
    }

    /** Says that there is no such vertex. */
    public static VertexRow absent(long number) {
        return new VertexRow(number, Fields.EMPTY, 0, false);
    }

    public boolean exists() {
        return end > 0;
    }

    /**
     * This row and one more field. So that filling a long list is not quadratic, the result has room to spare and the
     * next append uses it: append to a row only once, and share only {@link #trimmed()} rows.
     */
    public VertexRow append(byte[] field) {
        int longer = end + field.length;
        byte[] target = longer <= bytes.length ? bytes : Arrays.copyOf(bytes, longer + longer / 2);
        System.arraycopy(field, 0, target, end, field.length);
        return new VertexRow(number, target, longer, false);
    }

    /** An equal row that nothing else refers to, with no room to spare. */
    public VertexRow trimmed() {
        return new VertexRow(number, exactBytes(), end, true);
    }

    private byte[] exactBytes() {
        return end == bytes.length ? bytes : Arrays.copyOf(bytes, end);
    }

    @Override
    public VertexRow withFields(byte[] fields) {
        return of(number, label(), fields);
    }

    @Override
    public Kind kind() {
        return Kind.VERTEX;
    }

    @Override
    public long number() {
        return number;
    }

    @Override
    public int label() {
        return label;
    }

    @Override
    public boolean hasUserId() {
        return !(mapped && searchStart(Fields.USER_ID) == 0) && ElementRow.super.hasUserId();
    }

    @Override
    public byte[] bytes() {
        return bytes;
    }

    @Override
    public int start() {
        return Fields.pastVarint(bytes, 0);
    }

    @Override
    public int end() {
        return end;
    }

    @Override
    public long slot() {
        return Slots.row(number);
    }

    @Override
    public byte[] fence() {
        return TAIL;
    }

    @Override
    public byte @Nullable [] encode() {
        return exists() ? exactBytes() : null;
    }

    @Override
    public int touch() {
        return end == 0 ? 0 : bytes[0] + bytes[end / 2] + bytes[end - 1];
    }

    @Override
    public int weight() {
        return 80 + bytes.length;
    }
}
