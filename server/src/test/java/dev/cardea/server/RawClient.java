package dev.cardea.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Scanner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatus;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;

/** A WebSocket client that does what drivers will not: it reads only when told to, sends any bytes, and drops dead. */
final class RawClient implements AutoCloseable {
    static final int BINARY = 2;
    static final int PING = 9;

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

    /** A connection past its handshake, for a test that must decide which frames are written together. */
    static Socket bareSocket(RunningServer running) throws IOException {
        Socket socket = running.connect();
        socket.getOutputStream()
                .write("GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Key: a\r\n\r\n"
                        .getBytes(UTF_8));
        skipPast("101 Switching", socket);
        return socket;
    }

    static void skipPast(String text, Socket socket) throws IOException {
        assertThat(new Scanner(socket.getInputStream(), ISO_8859_1).findWithinHorizon(text, 0))
                .isNotNull();
    }

    /** A whole message of less than 64 KiB, with a mask of zeros. */
    static byte[] frame(int opcode, byte[] payload) {
        ByteBuf frame = Unpooled.buffer().writeByte(0x80 | opcode).writeByte(0x80 | Math.min(payload.length, 126));
        if (payload.length >= 126) {
            frame.writeShort(payload.length);
        }
        return ByteBufUtil.getBytes(frame.writeInt(0).writeBytes(payload));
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
        byte[] bytes = received.poll(RunningServer.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        assertThat(bytes).as("a response").isNotNull();
        return FORMAT.deserializeResponse(Unpooled.wrappedBuffer(bytes));
    }

    /** Skips the responses that more will follow. */
    ResponseStatus outcome() throws IOException, InterruptedException {
        ResponseStatus status;
        do {
            status = receive().getStatus();
        } while (status.getCode() == ResponseStatusCode.PARTIAL_CONTENT);
        return status;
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
