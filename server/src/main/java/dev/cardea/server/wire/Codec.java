package dev.cardea.server.wire;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;

/** One format's messages. Safe for many threads. */
interface Codec {
    RequestMessage read(ByteBuf bytes) throws IOException;

    /** The id of a request that cannot be read as a whole. */
    UUID readId(ByteBuf bytes) throws IOException;

    void write(ResponseMessage response, ByteBuf bytes) throws IOException;
}
