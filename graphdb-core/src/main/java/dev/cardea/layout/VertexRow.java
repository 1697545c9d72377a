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

    VertexRow(long number, byte[] bytes, int end) {
        this.number = number;
        this.bytes = bytes;
        this.end = end;
    }

    public static VertexRow of(long number, int label, byte[] fields) {
        byte[] bytes =
                new ByteWriter(fields.length + 10).varint(label).put(fields).toBytes();
        return new VertexRow(number, bytes, bytes.length);
    }

    /** Says that there is no such vertex. */
    public static VertexRow absent(long number) {
        return new VertexRow(number, Fields.EMPTY, 0);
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
        return new VertexRow(number, target, longer);
    }

    /** An equal row that nothing else refers to, with no room to spare. */
    public VertexRow trimmed() {
        return new VertexRow(number, end == bytes.length ? bytes : Arrays.copyOf(bytes, end), end);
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
        return Fields.key(bytes, 0);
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
        return exists() ? trimmed().bytes : null;
    }

    @Override
    public int touch() {
        return end == 0 ? 0 : bytes[0] + bytes[end / 2] + bytes[end - 1];
    }

    @Override
    public int weight() {
        return 64 + bytes.length;
    }
}
