package dev.cardea.layout;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import dev.cardea.codec.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One property of a vertex. Its field's body is the value, the property's id, and the meta-properties as fields. */
public record VertexField(int key, Object value, Object id, byte[] meta) {

    public static VertexField read(byte[] bytes, int field) {
        ByteReader in = new ByteReader(bytes, Fields.body(bytes, field));
        Object value = Values.read(in);
        Object id = Values.read(in);
        int end = Fields.after(bytes, field);
        byte[] meta = in.position() == end ? Fields.EMPTY : Arrays.copyOfRange(bytes, in.position(), end);
        return new VertexField(Fields.key(bytes, field), value, id, meta);
    }

    /** The field of the property with this key and id, or {@link Fields#NONE}. */
    public static int find(VertexRow row, int key, Object id) {
        int field = row.first(key);
        while (field != Fields.NONE && !read(row.bytes(), field).id().equals(id)) {
            field = row.next(field, key);
        }
        return field;
    }

    /** The values of the meta-properties with this key, on all the vertex's properties. */
    public static List<Object> metaValues(VertexRow row, int key) {
        List<Object> values = new ArrayList<>();
        for (int field = row.start(); field < row.end(); field = Fields.after(row.bytes(), field)) {
            byte[] meta = Fields.key(row.bytes(), field) == Fields.USER_ID
                    ? Fields.EMPTY
                    : read(row.bytes(), field).meta();
            int found = Fields.find(meta, 0, meta.length, key);
            if (found != Fields.NONE) {
                values.add(Fields.value(meta, found));
            }
        }
        return values;
    }

    public byte[] toField() {
        ByteWriter body = new ByteWriter(48);
        Values.write(body, value);
        Values.write(body, id);
        return Fields.of(key, body.put(meta).toBytes());
    }
}
