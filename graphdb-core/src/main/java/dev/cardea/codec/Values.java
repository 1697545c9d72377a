package dev.cardea.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Primitives;
import dev.cardea.LimitException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.jspecify.annotations.Nullable;

/** Stores a value as its {@link ValueType}'s tag and then its content, and reads it back with the same type. */
public final class Values {
    public static final int MAX_BYTES = 16 << 20;
    public static final int MAX_DEPTH = 100;

    /** Null is no property value, but collections may hold it. */
    private static final int NULL = 0;

    /** A string with a lone surrogate, which UTF-8 cannot hold. */
    private static final int CHAR_STRING = 127;

    private Values() {}

    public static byte[] toBytes(Object value) {
        ByteWriter out = new ByteWriter(24);
        write(out, value);
        return out.toBytes();
    }

    /** Throws TinkerPop's exception for an unsupported type, and {@link LimitException} past a limit. */
    public static void write(ByteWriter out, Object value) {
        int end = out.size() + MAX_BYTES;
        write(out, value, 0, end);
        requireRoom(out, 0, end);
    }

    private static void write(ByteWriter out, @Nullable Object value, int depth, int end) {
        if (value == null) {
            out.put(NULL);
            return;
        }
        if (depth > MAX_DEPTH) {
            throw new LimitException("A value may nest at most " + MAX_DEPTH + " levels deep");
        }
        if (value instanceof String text) {
            requireRoom(out, text.length(), end);
            writeString(out, text);
            return;
        }
        ValueType type = ValueType.of(value.getClass());
        if (type == null) {
            throw Property.Exceptions.dataTypeOfPropertyValueNotSupported(value);
        }
        out.put(type.tag());
        switch (type) {
            case BYTES -> {
                requireRoom(out, ((byte[]) value).length, end);
                out.sized((byte[]) value);
            }
            case BYTE_BUFFER -> {
                ByteBuffer buffer = ((ByteBuffer) value).duplicate();
                requireRoom(out, buffer.remaining(), end);
                byte[] content = new byte[buffer.remaining()];
                buffer.get(content);
                out.sized(content);
            }
            case BOOLEANS, SHORTS, CHARS, INTS, LONGS, FLOATS, DOUBLES -> {
                ValueType component = componentOf(type);
                out.varint(Array.getLength(value));
                for (int i = 0; i < Array.getLength(value); i++) {
                    requireRoom(out, 0, end);
                    Scalars.write(out, component, Array.get(value, i));
                }
            }
            case STRINGS -> writeAll(out, Arrays.asList((String[]) value), depth, end);
            case LIST, SET -> writeAll(out, (Collection<?>) value, depth, end);
            case MAP -> {
                writeAll(out, ((Map<?, ?>) value).keySet(), depth, end);
                writeAll(out, ((Map<?, ?>) value).values(), depth, end);
            }
            default -> Scalars.write(out, type, value);
        }
    }

    private static void writeAll(ByteWriter out, Collection<?> items, int depth, int end) {
        out.varint(items.size());
        for (Object item : items) {
            requireRoom(out, 0, end);
            write(out, item, depth + 1, end);
        }
    }

    private static void writeString(ByteWriter out, String text) {
        if (isWellFormed(text)) {
            out.put(ValueType.STRING.tag()).sized(text.getBytes(UTF_8));
        } else {
            out.put(CHAR_STRING).varint(text.length());
            text.chars().forEach(out::varint);
        }
    }

    private static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    private static void requireRoom(ByteWriter out, int coming, int end) {
        if (coming > end - out.size()) {
            throw new LimitException("A value may take at most " + (MAX_BYTES >> 20) + " MiB");
        }
    }

    /** Reads a value that is not null. */
    public static Object read(ByteReader in) {
        return requireNonNull(readNullable(in));
    }

    /** Reads the value at an offset. The commonest types need no reader on the heap. */
    public static Object read(byte[] bytes, int offset) {
        int tag = bytes[offset];
        if (tag == ValueType.STRING.tag()) {
            return readUtf8(new ByteReader(bytes, offset + 1));
        }
        if (tag == ValueType.INTEGER.tag()) {
            return (int) new ByteReader(bytes, offset + 1).zigzag();
        }
        return read(new ByteReader(bytes, offset));
    }

    private static String readUtf8(ByteReader in) {
        int length = in.count();
        return new String(in.buffer(), in.skip(length), length, UTF_8);
    }

    private static @Nullable Object readNullable(ByteReader in) {
        int tag = in.unsignedByte();
        if (tag == NULL) {
            return null;
        }
        if (tag == CHAR_STRING) {
            return new String((char[]) readArray(in, ValueType.CHARS));
        }
        ValueType type = ValueType.ofTag(tag);
        return switch (type) {
            case STRING -> readUtf8(in);
            case BYTES -> in.sized();
            case BYTE_BUFFER -> ByteBuffer.wrap(in.sized());
            case BOOLEANS, SHORTS, CHARS, INTS, LONGS, FLOATS, DOUBLES -> readArray(in, type);
            case STRINGS -> readAll(in).toArray(new String[0]);
            case LIST -> readAll(in);
            case SET -> new LinkedHashSet<>(readAll(in));
            case MAP -> readMap(in);
            default -> Scalars.read(in, type);
        };
    }

    private static Object readArray(ByteReader in, ValueType type) {
        int length = in.count();
        ValueType component = componentOf(type);
        Object array = Array.newInstance(type.javaClass().getComponentType(), length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, Scalars.read(in, component));
        }
        return array;
    }

    private static List<@Nullable Object> readAll(ByteReader in) {
        int size = in.count();
        List<@Nullable Object> items = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            items.add(readNullable(in));
        }
        return items;
    }

    private static Map<@Nullable Object, @Nullable Object> readMap(ByteReader in) {
        List<@Nullable Object> keys = readAll(in);
        List<@Nullable Object> values = readAll(in);
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
        return map;
    }

    private static ValueType componentOf(ValueType arrayType) {
        return requireNonNull(ValueType.of(Primitives.wrap(arrayType.javaClass().getComponentType())));
    }
}
