package dev.cardea.server.wire;

import dev.cardea.io.DriverFormats;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONTokens;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TypeInfo;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.AbstractGraphSONMessageSerializerV2;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** GraphSON 2 or 3, with types or without. */
final class JsonCodec implements Codec {
    private final ObjectMapper mapper;

    JsonCodec(DriverFormats types, GraphSONVersion version, TypeInfo typeInfo) {
        // The size of a request is limited before it gets here.
        mapper = types.graphson(version)
                .typeInfo(typeInfo)
                .maxStringLength(Integer.MAX_VALUE)
                .addCustomModule(new AbstractGraphSONMessageSerializerV2.GremlinServerModule())
                .addCustomModule(new JsonClassGuard())
                .create()
                .createMapper();
    }

    @Override
    public RequestMessage read(ByteBuf bytes) throws IOException {
        return mapper.readValue(ByteBufUtil.getBytes(bytes), RequestMessage.class);
    }

    @Override
    public UUID readId(ByteBuf bytes) throws IOException {
        JsonNode id = new ObjectMapper().readTree(ByteBufUtil.getBytes(bytes)).path(Tokens.REQUEST_ID);
        return UUID.fromString((id.isObject() ? id.path(GraphSONTokens.VALUEPROP) : id).asText());
    }

    @Override
    public void write(ResponseMessage response, ByteBuf bytes) throws IOException {
        mapper.writeValue((OutputStream) new ByteBufOutputStream(bytes), response);
    }
}
