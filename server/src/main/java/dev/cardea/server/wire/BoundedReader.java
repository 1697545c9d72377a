package dev.cardea.server.wire;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;

/**
 * Reads GraphBinary from strangers. TinkerPop's reader allocates whatever length a message claims, and initialises
 * whatever class it names; this one looks first.
 */
final class BoundedReader extends GraphBinaryReader {
    private static final ImmutableSet<DataType> STARTING_WITH_LENGTH = Sets.immutableEnumSet(
            DataType.STRING, DataType.LIST, DataType.SET, DataType.MAP, DataType.BYTEBUFFER, DataType.BIGINTEGER);
    private static final ImmutableSet<Class<?>> CLASSES_STARTING_WITH_LENGTH =
            ImmutableSet.of(String.class, List.class, Set.class, Map.class, ByteBuffer.class, BigInteger.class);

    private static final int MAX_DEPTH = 300;

    private int depth;

    /** What all lengths together may come to, or nested lists could each claim the whole rest. A few are read twice. */
    private long unclaimed;

    /** One reader reads one message. */
    BoundedReader(TypeSerializerRegistry registry, int messageBytes) {
        super(registry);
        unclaimed = 2L * messageBytes;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // TinkerPop's signature.
    public <T> T read(Buffer buffer) throws IOException {
        if (++depth > MAX_DEPTH) {
            throw new IOException("it nests more than " + MAX_DEPTH + " deep");
        }
        int start = buffer.readerIndex();
        DataType type = DataType.get(Byte.toUnsignedInt(buffer.readByte()));
        if (type == null) {
            throw new IOException("it has a value of an unknown type");
        }
        boolean present = type != DataType.CUSTOM && (buffer.readByte() & 1) == 0;
        T value;
        if (present && type == DataType.BYTECODE) {
            value = (T) bytecode(buffer);
        } else {
            if (present) {
                lookAhead(type, buffer);
            }
            value = super.read(buffer.readerIndex(start));
        }
        depth--;
        return value;
    }

    @Override
    public <T> T readValue(Buffer buffer, Class<T> type, boolean nullable) throws IOException {
        int start = buffer.readerIndex();
        if (!nullable || (buffer.readByte() & 1) == 0) {
            if (CLASSES_STARTING_WITH_LENGTH.contains(type)) {
                length(buffer);
            } else if (type == Class.class) {
                lookAhead(DataType.CLASS, buffer);
            }
        }
        return super.readValue(buffer.readerIndex(start), type, nullable);
    }

    private void lookAhead(DataType type, Buffer buffer) throws IOException {
        if (STARTING_WITH_LENGTH.contains(type)) {
            length(buffer);
        } else if (type == DataType.P || type == DataType.TEXTP) {
            int name = length(buffer);
            length(buffer.readerIndex(buffer.readerIndex() + name));
        } else if (type == DataType.CLASS) {
            ClassNames.check(readValue(buffer, String.class, false));
        }
    }

    private Bytecode bytecode(Buffer buffer) throws IOException {
        Bytecode bytecode = new Bytecode();
        for (int steps = length(buffer); steps > 0; steps--) {
            bytecode.addStep(readValue(buffer, String.class, false), arguments(buffer));
        }
        for (int sources = length(buffer); sources > 0; sources--) {
            bytecode.addSource(readValue(buffer, String.class, false), arguments(buffer));
        }
        return bytecode;
    }

    private Object[] arguments(Buffer buffer) throws IOException {
        Object[] arguments = new Object[length(buffer)];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = read(buffer);
        }
        return arguments;
    }

    @CanIgnoreReturnValue
    private int length(Buffer buffer) throws IOException {
        int length = buffer.readInt();
        unclaimed -= length;
        if (length < 0 || unclaimed < 0 || length > buffer.readableBytes()) {
            throw new IOException(
                    "it claims a length of " + length + " where " + buffer.readableBytes() + " bytes are left");
        }
        return length;
    }
}
