package dev.cardea.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.cardea.CardeaException;
import dev.cardea.io.DriverFormats;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpTimeoutException;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * A WebSocket to a server. TinkerPop's driver would buffer a result of any size and reconnect unasked; this reads a
 * message only when it is wanted, and stays closed once it has closed.
 */
final class ServerConnection implements AutoCloseable {
    private static final String PASSWORD_VARIABLE = "CARDEA_PASSWORD";
    private static final int DEFAULT_PORT = 8182;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(20);

    /** On this path the server sends shapes as shapes. */
    private static final String PATH = "/janusgraph";

    /** Stands in the queue once the connection has closed. */
    private static final byte[] END = new byte[0];

    private final GraphBinaryMessageSerializerV1 format =
            new GraphBinaryMessageSerializerV1(DriverFormats.TYPED_SHAPES.graphBinary());
    private final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
    private final WebSocket socket;
    private volatile String closeReason = "";

    /** @param address {@code ws://[USER[:PASSWORD]@]HOST[:PORT]}, or the same with {@code wss} */
    ServerConnection(String address) {
        URI given = parse(address);
        String server = given.getScheme() + "://" + given.getHost() + ":"
                + (given.getPort() < 0 ? DEFAULT_PORT : given.getPort());
        WebSocket.Builder builder =
                HttpClient.newHttpClient().newWebSocketBuilder().connectTimeout(CONNECT_TIMEOUT);
        String user = given.getUserInfo();
        if (user != null) {
            String credentials =
                    user.contains(":") ? user : user + ":" + Strings.nullToEmpty(System.getenv(PASSWORD_VARIABLE));
            builder.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        }
        try {
            socket = builder.buildAsync(URI.create(server + PATH), new Collector())
                    .join();
        } catch (CompletionException e) {
            throw new CardeaException(
                    "Cannot connect to " + server + ": " + reason(Objects.requireNonNullElse(e.getCause(), e)), e);
        }
    }

    private static URI parse(String address) {
        try {
            return new URI(address).parseServerAuthority();
        } catch (java.net.URISyntaxException e) {
            // The address may hold a password, so it is not repeated.
            throw new CardeaException("The address is not of the form ws://USER@HOST:PORT: " + e.getReason(), e);
        }
    }

    private static String reason(Throwable failure) {
        if (failure instanceof WebSocketHandshakeException refused) {
            int status = refused.getResponse().statusCode();
            return status == 401
                    ? "the user name or password is wrong"
                    : "it answered " + status + " "
                            + Objects.toString(refused.getResponse().body(), "");
        }
        return failure instanceof ConnectException || failure instanceof HttpTimeoutException
                ? "no server answers there"
                : String.valueOf(failure.getMessage());
    }

    void send(RequestMessage request) {
        try {
            // A failure also closes the connection, which the next receive() reports with its reason.
            socket.sendBinary(
                            format.serializeRequestAsBinary(request, new UnpooledByteBufAllocator(false))
                                    .nioBuffer(),
                            true)
                    .exceptionally(failure -> socket)
                    .join();
        } catch (SerializationException e) {
            throw new CardeaException("Cannot send the request: " + e.getMessage(), e);
        }
    }

    ResponseMessage receive() throws InterruptedException {
        socket.request(1);
        byte[] bytes = received.take();
        if (bytes.length == 0) {
            received.add(END);
            throw new CardeaException(
                    "The server closed the connection" + (closeReason.isEmpty() ? "" : ": " + closeReason));
        }
        try {
            ResponseMessage response = format.deserializeResponse(Unpooled.wrappedBuffer(bytes));
            if (response.getStatus().getCode() == ResponseStatusCode.AUTHENTICATE) {
                close();
                throw new CardeaException(
                        "The server needs a user: write ws://USER@HOST:PORT, and set " + PASSWORD_VARIABLE);
            }
            return response;
        } catch (SerializationException e) {
            close();
            throw new CardeaException("Cannot read the server's response: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        socket.abort();
        received.add(END);
    }

    private final class Collector implements WebSocket.Listener {
        private final ByteArrayOutputStream parts = new ByteArrayOutputStream();

        @Override
        public void onOpen(WebSocket opened) {
            // The default would ask for a message.
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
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
        public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            closeReason = reason;
            received.add(END);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable failure) {
            received.add(END);
        }
    }
}
