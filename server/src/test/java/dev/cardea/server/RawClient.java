package dev.cardea.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatus;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;

/** A WebSocket client that does what drivers will not: it reads only when told to, sends any bytes, and drops dead. */
final class RawClient implements AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final GraphBinaryMessageSerializerV1 FORMAT = new GraphBinaryMessageSerializerV1();

    final CompletableFuture<String> closeReason = new CompletableFuture<>();
    private final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
    private final WebSocket socket;

    RawClient(RunningServer running, String... header) {
        WebSocket.Builder builder = HTTP.newWebSocketBuilder();
        socket = (header.length == 0 ? builder : builder.header(header[0], header[1]))
                .buildAsync(running.server.address(), new Collector())
                .join();
    }

    static RequestMessage.Builder script(String gremlin) {
        return RequestMessage.build(Tokens.OPS_EVAL).addArg(Tokens.ARGS_GREMLIN, gremlin);
    }

    static RequestMessage.Builder script(String gremlin, String session) {
        return script(gremlin).processor("session").addArg(Tokens.ARGS_SESSION, session);
    }

    static byte[] bytes(RequestMessage.Builder request) throws IOException {
        ByteBuf buffer = FORMAT.serializeRequestAsBinary(request.create(), new UnpooledByteBufAllocator(false));
        return ByteBufUtil.getBytes(buffer);
    }

    void send(RequestMessage.Builder request) throws IOException {
        send(bytes(request));
    }

    void send(byte[] bytes) {
        socket.sendBinary(ByteBuffer.wrap(bytes), true).join();
    }

    void listen() {
        socket.request(1);
    }

    ResponseMessage receive() throws IOException, InterruptedException {
        listen();
        byte[] bytes = received.poll(60, TimeUnit.SECONDS);
        assertThat(bytes).as("a response").isNotNull();
        return FORMAT.deserializeResponse(Unpooled.wrappedBuffer(bytes));
    }

    @CanIgnoreReturnValue
    ResponseStatus call(RequestMessage.Builder request) throws IOException, InterruptedException {
        send(request);
        return receive().getStatus();
    }

    /** As if the client's process had been killed. */
    @Override
    public void close() {
        socket.abort();
    }

    private final class Collector implements WebSocket.Listener {
        private final ByteArrayOutputStream parts = new ByteArrayOutputStream();

        @Override
        public void onOpen(WebSocket opened) {}

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
            parts.writeBytes(ByteBufUtil.getBytes(Unpooled.wrappedBuffer(part)));
            if (last) {
                received.add(parts.toByteArray());
                parts.reset();
            } else {
                from.request(1);
            }
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            closeReason.complete(status + " " + reason);
            return null;
        }
    }
}
