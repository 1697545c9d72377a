package dev.cardea.attribute;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * The stored form of a shape, big-endian: a byte for its type, then for a point, circle or box its 2, 3 or 4 doubles
 * (longitude first); for a line a 32-bit count of doubles and those; and for the rest a count of parts and those.
 */
final class ShapeBytes {
    private static final List<Geoshape.Type> TYPES = List.of(Geoshape.Type.values());

    private ShapeBytes() {}

    static byte[] write(Geoshape shape) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        write(shape, out);
        return out.toByteArray();
    }

    private static void write(Geoshape shape, ByteArrayDataOutput out) {
        out.writeByte(TYPES.indexOf(shape.getType()));
        if (shape.getType() == Geoshape.Type.LINE) {
            out.writeInt(shape.numbers().length);
        } else if (!shape.parts().isEmpty()) {
            out.writeInt(shape.parts().size());
        }
        for (double number : shape.numbers()) {
            out.writeDouble(number);
        }
        shape.parts().forEach(part -> write(part, out));
    }

    static Geoshape read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            Geoshape shape = read(in, 0);
            checkArgument(!in.hasRemaining(), "Bytes follow a stored shape");
            return shape;
        } catch (BufferUnderflowException e) {
            throw new IllegalArgumentException("A stored shape is cut short", e);
        }
    }

    private static Geoshape read(ByteBuffer in, int depth) {
        int code = in.get();
        checkArgument(code >= 0 && code < TYPES.size(), "A stored shape has the unknown type %s", code);
        Geoshape.Type type = TYPES.get(code);
        int count =
                switch (type) {
                    case POINT -> 2;
                    case CIRCLE -> 3;
                    case BOX -> 4;
                    default -> in.getInt();
                };
        checkArgument(count > 0 && count <= in.remaining() / Double.BYTES, "A stored shape is cut short");
        if (type.compareTo(Geoshape.Type.LINE) <= 0) {
            double[] numbers = new double[count];
            for (int at = 0; at < count; at++) {
                numbers[at] = in.getDouble();
            }
            return new Geoshape(type, numbers, List.of());
        }
        // The innermost collection may still hold a multipolygon, and that polygons.
        Geoshape.checkDepth(depth - 1);
        return new Geoshape(
                type,
                new double[0],
                Stream.generate(() -> read(in, depth + 1)).limit(count).toList());
    }
}
