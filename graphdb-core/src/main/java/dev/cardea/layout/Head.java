package dev.cardea.layout;

import dev.cardea.catalog.Kind;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.concurrent.atomic.AtomicLong;

/** The row that every commit rewrites. */
public record Head(long sequence, Numbers numbers, Tally vertices, Tally edges) {

    public static Head ofNewGraph() {
        return new Head(
                1, new Numbers(new AtomicLong(), new AtomicLong(), new AtomicLong()), Tally.empty(), Tally.empty());
    }

    public Tally tally(Kind kind) {
        return kind == Kind.VERTEX ? vertices : edges;
    }

    public byte[] encode() {
        ByteWriter out = new ByteWriter(96).varint(sequence);
        out.varint(numbers.vertices().get())
                .varint(numbers.edges().get())
                .varint(numbers.properties().get());
        vertices.write(out);
        edges.write(out);
        return out.toBytes();
    }

    public static Head decode(byte[] value) {
        ByteReader in = new ByteReader(value);
        long sequence = in.varint();
        Numbers numbers =
                new Numbers(new AtomicLong(in.varint()), new AtomicLong(in.varint()), new AtomicLong(in.varint()));
        return new Head(sequence, numbers, Tally.read(in), Tally.read(in));
    }
}
