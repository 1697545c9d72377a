package dev.cardea.io;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.attribute.Geoshape;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;

/**
 * A shape's GraphBinary payload: a version, a code, and doubles with latitude first. JanusGraph's layout has no room
 * for a polygon's holes. Rather than lose them, such a shape goes in its stored form under a code of our own.
 */
final class BinaryShapes {
    private static final int VERSION = 2;
    private static final int STORED_FORM = 0x100;
    private static final List<Geoshape.Type> BY_CODE = List.of(
            Geoshape.Type.POINT,
            Geoshape.Type.CIRCLE,
            Geoshape.Type.BOX,
            Geoshape.Type.LINE,
            Geoshape.Type.POLYGON,
            Geoshape.Type.MULTIPOINT,
            Geoshape.Type.MULTILINESTRING,
            Geoshape.Type.MULTIPOLYGON,
            Geoshape.Type.GEOMETRYCOLLECTION);

    private BinaryShapes() {}

    static void write(Geoshape shape, Buffer out) {
        out.writeByte(VERSION);
        if (hasHoles(shape)) {
            byte[] stored = shape.toBytes();
            out.writeInt(STORED_FORM).writeInt(stored.length).writeBytes(stored);
        } else {
            out.writeInt(BY_CODE.indexOf(shape.getType()));
            writeBody(shape, out);
        }
    }

    private static boolean hasHoles(Geoshape shape) {
        return shape.getType() == Geoshape.Type.POLYGON
                ? shape.parts().size() > 1
                : shape.parts().stream().anyMatch(BinaryShapes::hasHoles);
    }

    private static void writeBody(Geoshape shape, Buffer out) {
        switch (shape.getType()) {
            case POINT, BOX -> writePoints(shape, out);
            case CIRCLE -> writePoints(shape, out).writeDouble(shape.getRadius());
            case LINE -> writePoints(shape, out.writeInt(shape.size()));
            case POLYGON -> writeBody(shape.parts().get(0), out);
            case MULTIPOINT, MULTILINESTRING, MULTIPOLYGON -> {
                out.writeInt(shape.parts().size());
                shape.parts().forEach(part -> writeBody(part, out));
            }
            case GEOMETRYCOLLECTION -> {
                out.writeInt(shape.parts().size());
                shape.parts().forEach(part -> write(part, out.writeByte(0)));
            }
        }
    }

    private static Buffer writePoints(Geoshape shape, Buffer out) {
        for (int at = 0; at < shape.size(); at++) {
            Geoshape.Point point = shape.getPoint(at);
            out.writeDouble(point.latitude()).writeDouble(point.longitude());
        }
        return out;
    }

    static Geoshape read(Buffer in) {
        return read(in, 0);
    }

    private static Geoshape read(Buffer in, int depth) {
        checkArgument(depth <= Geoshape.MAX_DEPTH, "it nests too deeply");
        int version = in.readByte();
        checkArgument(version == VERSION, "its version is %s rather than %s", version, VERSION);
        int code = in.readInt();
        if (code == STORED_FORM) {
            // The stored form is trusted when read, which a client's bytes are not.
            return Geoshape.convert(Geoshape.fromBytes(sizedBytes(in)).toMap());
        }
        checkArgument(code >= 0 && code < BY_CODE.size(), "there is no shape code %s", code);
        return readBody(BY_CODE.get(code), in, depth);
    }

    private static Geoshape readBody(Geoshape.Type type, Buffer in, int depth) {
        return switch (type) {
            case POINT -> Geoshape.point(in.readDouble(), in.readDouble());
            case CIRCLE -> Geoshape.circle(in.readDouble(), in.readDouble(), in.readDouble());
            case BOX -> Geoshape.box(in.readDouble(), in.readDouble(), in.readDouble(), in.readDouble());
            case LINE ->
                Geoshape.line(counted(in, () -> {
                    double latitude = in.readDouble();
                    return new double[] {in.readDouble(), latitude};
                }));
            case POLYGON -> Geoshape.of(type, List.of(readBody(Geoshape.Type.LINE, in, depth)));
            case MULTIPOINT -> Geoshape.of(type, counted(in, () -> readBody(Geoshape.Type.POINT, in, depth)));
            case MULTILINESTRING -> Geoshape.of(type, counted(in, () -> readBody(Geoshape.Type.LINE, in, depth)));
            case MULTIPOLYGON -> Geoshape.of(type, counted(in, () -> readBody(Geoshape.Type.POLYGON, in, depth)));
            case GEOMETRYCOLLECTION ->
                Geoshape.of(type, counted(in, () -> {
                    checkArgument(in.readByte() == 0, "a collection holds null");
                    return read(in, depth + 1);
                }));
        };
    }

    private static <T> List<T> counted(Buffer in, Supplier<T> item) {
        return Stream.generate(item).limit(count(in)).toList();
    }

    static byte[] sizedBytes(Buffer in) {
        byte[] bytes = new byte[count(in)];
        in.readBytes(bytes);
        return bytes;
    }

    private static int count(Buffer in) {
        int count = in.readInt();
        checkArgument(count >= 0 && count <= in.readableBytes(), "it is cut short");
        return count;
    }
}
