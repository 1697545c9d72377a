package dev.cardea.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.attribute.CardeaP;
import dev.cardea.attribute.Geoshape;
import java.io.IOException;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.CustomTypeSerializer;
import org.jspecify.annotations.Nullable;

/** JanusGraph's GraphBinary types. After the type's name come a 32-bit id, TinkerPop's null flag, and the payload. */
enum BinaryType implements CustomTypeSerializer<Object> {
    SHAPE("janusgraph.Geoshape", 0x1000),
    RELATION_ID("janusgraph.RelationIdentifier", 0x1001),
    PREDICATE("janusgraph.P", 0x1002);

    private static final int LAST_CHARACTER = 0x80;

    private final String typeName;
    private final int id;

    BinaryType(String typeName, int id) {
        this.typeName = typeName;
        this.id = id;
    }

    @Override
    public String getTypeName() {
        return typeName;
    }

    @Override
    public DataType getDataType() {
        return DataType.CUSTOM;
    }

    @Override
    public @Nullable Object read(Buffer in, GraphBinaryReader context) throws IOException {
        int found = in.readInt();
        if (found != id) {
            throw new IOException("The type id of " + typeName + " is " + id + ", not " + found);
        }
        return readValue(in, context, true);
    }

    @Override
    public @Nullable Object readValue(Buffer in, GraphBinaryReader context, boolean nullable) throws IOException {
        if (nullable && (in.readByte() & 1) == 1) {
            return null;
        }
        try {
            return switch (this) {
                case SHAPE -> BinaryShapes.read(in);
                case RELATION_ID -> readRelationId(in);
                case PREDICATE -> CardeaP.named(new String(BinaryShapes.sizedBytes(in), UTF_8), context.read(in));
            };
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IOException("Not a valid " + typeName + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void write(@Nullable Object value, Buffer out, GraphBinaryWriter context) throws IOException {
        out.writeInt(id);
        writeValue(value, out, context, true);
    }

    @Override
    public void writeValue(@Nullable Object value, Buffer out, GraphBinaryWriter context, boolean nullable)
            throws IOException {
        if (nullable) {
            out.writeByte(value == null ? 1 : 0);
        }
        if (value instanceof Geoshape shape) {
            BinaryShapes.write(shape, out);
        } else if (value instanceof CardeaP<?> predicate) {
            context.writeValue(predicate.getPredicateName(), out, false);
            context.write(predicate.getValue(), out);
        }
    }

    private static String readRelationId(Buffer in) {
        Object outVertex = readVertexId(in);
        long type = in.readLong();
        long relation = in.readLong();
        return RelationId.text(relation, outVertex, type, readVertexId(in));
    }

    private static Object readVertexId(Buffer in) {
        if (in.readByte() == 0) {
            return in.readLong();
        }
        StringBuilder id = new StringBuilder();
        int next;
        do {
            next = in.readByte();
            id.append((char) (next & (LAST_CHARACTER - 1)));
        } while ((next & LAST_CHARACTER) == 0);
        return id.toString();
    }
}
