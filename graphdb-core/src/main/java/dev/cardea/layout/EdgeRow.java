package dev.cardea.layout;

import dev.cardea.catalog.Kind;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;

/** An edge. Both of its ends store its fields, each of which is just a value. */
public record EdgeRow(long number, int label, long out, long in, byte[] bytes, int start, int end)
        implements ElementRow {

    public static EdgeRow of(long number, int label, long out, long in, byte[] fields) {
        return new EdgeRow(number, label, out, in, fields, 0, fields.length);
    }

    /** The edge that an index posting points to, without its fields. */
    public static EdgeRow addressedBy(Block block, int posting) {
        ByteReader in = new ByteReader(block.bytes(), block.payloadStart(posting));
        return of(block.first(posting), in.count(), in.varint(), in.varint(), Fields.EMPTY);
    }

    /** What an index posting carries to find this edge in its vertex's run. */
    public byte[] address() {
        return new ByteWriter(24).varint(label).varint(out).varint(in).toBytes();
    }

    public byte[] fields() {
        return start == 0 && end == bytes.length ? bytes : Arrays.copyOfRange(bytes, start, end);
    }

    @Override
    public EdgeRow withFields(byte[] fields) {
        return of(number, label, out, in, fields);
    }

    @Override
    public Kind kind() {
        return Kind.EDGE;
    }

    /** The end that is not the given one; of a loop, its one vertex. */
    public long otherEnd(long end) {
        return end == out ? in : out;
    }
}
