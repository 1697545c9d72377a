package dev.cardea.server.net;

import dev.cardea.server.gremlin.Arguments;
import dev.cardea.server.gremlin.Outlet;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Reply;
import dev.cardea.server.run.Request;
import dev.cardea.server.wire.Format;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** The responses to one request over WebSocket. Results go in batches, each encoded as soon as it is full. */
record SocketReply(
        Channel channel,
        Format format,
        boolean text,
        @Nullable UUID id,
        Services.Limits limits) implements Reply {
    private static final int DEFAULT_BATCH = 64;
    private static final int MAX_BATCH = 10_000;

    @Override
    public void send(ByteBuf message) {
        Channels.send(channel, text ? new TextWebSocketFrame(message) : new BinaryWebSocketFrame(message));
    }

    @Override
    public void fail(Refusal refusal) {
        ResponseMessage.Builder response = ResponseMessage.build(id)
                .code(refusal.code())
                .statusMessage(refusal.getMessage())
                .statusAttributes(refusal.attributes());
        send(format.write(response.create(), false, channel.alloc(), Integer.MAX_VALUE));
    }

    void sendStatus(ResponseStatusCode code) {
        send(encode(code, null, false));
    }

    /** @param typedShapes the connection's preference */
    Outlet outlet(Arguments arguments, AtomicBoolean typedShapes) {
        return new Outlet() {
            @Override
            public void deliver(Request request, Iterator<?> results) {
                Number asked = arguments.find(Tokens.ARGS_BATCH_SIZE, Number.class);
                int size = asked == null ? DEFAULT_BATCH : (int) Math.max(1, Math.min(asked.longValue(), MAX_BATCH));
                List<@Nullable Object> batch = new ArrayList<>();
                while (results.hasNext()) {
                    if (batch.size() == size) {
                        request.sendPart(encode(ResponseStatusCode.PARTIAL_CONTENT, batch, typedShapes.get()));
                        batch.clear();
                    }
                    Object result = results.next();
                    batch.add(format == Format.GRAPHBINARY_STRINGS ? String.valueOf(result) : result);
                }
                request.hold(
                        batch.isEmpty()
                                ? encode(ResponseStatusCode.NO_CONTENT, null, false)
                                : encode(ResponseStatusCode.SUCCESS, batch, typedShapes.get()));
            }

            @Override
            public void preferTypedShapes() {
                typedShapes.set(true);
            }
        };
    }

    private ByteBuf encode(ResponseStatusCode code, @Nullable List<@Nullable Object> results, boolean typedShapes) {
        return format.write(
                ResponseMessage.build(id).code(code).result(results).create(),
                typedShapes,
                channel.alloc(),
                limits.responseBytes());
    }
}
