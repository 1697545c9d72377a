package dev.cardea.layout;

import com.google.common.primitives.Ints;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import dev.cardea.codec.Values;
import java.util.function.IntPredicate;

/**
 * Properties as they lie in a row, read without decoding their neighbours. A field is a key's number, a length and a
 * body that starts with the value; callers hold a field as its offset.
 */
public final class Fields {
    public static final int NONE = -1;

    /** The key under which an element keeps the id that a user chose. It comes first, if at all. */
    public static final int USER_ID = 0;

    public static final byte[] EMPTY = {};

    private Fields() {}

    /** The first field with this key from {@code from}, which is a field or {@code end}; or {@link #NONE}. */
    public static int find(byte[] bytes, int from, int end, int key) {
        for (int field = from; field < end; field = after(bytes, field)) {
            if (key(bytes, field) == key) {
                return field;
            }
        }
        return NONE;
    }

    public static int key(byte[] bytes, int field) {
        return bytes[field] >= 0 ? bytes[field] : new ByteReader(bytes, field).count();
    }

    /** Whether a field with this key is a property, and has one of the wanted keys unless none is given. */
    public static boolean isAmong(int key, int[] wanted) {
        return wanted.length == 0 ? key != USER_ID : Ints.contains(wanted, key);
    }

    /** Where the field ends. */
    public static int after(byte[] bytes, int field) {
        if ((bytes[field] | bytes[field + 1]) >= 0) {
            return field + 2 + bytes[field + 1];
        }
        ByteReader in = new ByteReader(bytes, pastVarint(bytes, field));
        int length = in.count();
        return in.position() + length;
    }

    /** Where the field's body, and so its value, starts. */
    public static int body(byte[] bytes, int field) {
        return pastVarint(bytes, pastVarint(bytes, field));
    }

    public static Object value(byte[] bytes, int field) {
        return Values.read(bytes, body(bytes, field));
    }

    public static byte[] of(int key, byte[] body) {
        return new ByteWriter(body.length + 20).varint(key).sized(body).toBytes();
    }

    /** Copies the fields whose keys pass. */
    public static void copy(byte[] bytes, int from, int end, IntPredicate keys, ByteWriter out) {
        for (int field = from; field < end; field = after(bytes, field)) {
            if (keys.test(key(bytes, field))) {
                out.put(bytes, field, after(bytes, field));
            }
        }
    }

    /** The fields without those of one key, and then {@code replacement}, which may be empty. */
    public static byte[] replace(byte[] bytes, int from, int end, int key, byte[] replacement) {
        ByteWriter out = new ByteWriter(end - from + replacement.length);
        copy(bytes, from, end, other -> other != key, out);
        return out.put(replacement).toBytes();
    }

    static int pastVarint(byte[] bytes, int offset) {
        int position = offset;
        while (bytes[position] < 0) {
            position++;
        }
        return position + 1;
    }
}
