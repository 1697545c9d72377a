package dev.cardea.server.wire;

import dev.cardea.io.DriverFormats;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.binary.RequestMessageSerializer;
import org.apache.tinkerpop.gremlin.util.ser.binary.ResponseMessageSerializer;

/** GraphBinary 1. */
final class BinaryCodec implements Codec {
    private final RequestMessageSerializer requests = new RequestMessageSerializer();
    private final ResponseMessageSerializer responses = new ResponseMessageSerializer();
    private final TypeSerializerRegistry registry;
    private final GraphBinaryWriter writer;

    BinaryCodec(DriverFormats types) {
        registry = types.graphBinary();
        writer = new GraphBinaryWriter(registry);
    }

    @Override
    public RequestMessage read(ByteBuf bytes) throws IOException {
        return requests.readValue(bytes, new BoundedReader(registry, bytes.readableBytes()));
    }

    @Override
    public UUID readId(ByteBuf bytes) {
        bytes.skipBytes(1);
        return new UUID(bytes.readLong(), bytes.readLong());
    }

    @Override
    public void write(ResponseMessage response, ByteBuf bytes) throws IOException {
        responses.writeValue(response, bytes, writer);
    }
}
