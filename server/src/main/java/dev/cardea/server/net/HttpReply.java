package dev.cardea.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Reply;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** The response to one HTTP request. */
final class HttpReply {
    static final String JSON = SerTokens.MIME_JSON;

    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** The explorer runs its own scripts and nothing else, whatever a property's value may hold. */
    private static final String CONTENT_POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

    private final Channel channel;
    private final boolean keepAlive;
    private final Runnable whenSent;

    HttpReply(Channel channel, boolean keepAlive, Runnable whenSent) {
        this.channel = channel;
        this.keepAlive = keepAlive;
        this.whenSent = whenSent;
    }

    /** For a request whose one message has the given type. */
    Reply as(String contentType, @Nullable UUID id) {
        return new Reply() {
            @Override
            public void send(ByteBuf message) {
                HttpReply.this.send(HttpResponseStatus.OK, contentType, message);
            }

            @Override
            public void fail(Refusal refusal) {
                HttpReply.this.fail(statusOf(refusal.code()), refusal, id);
            }
        };
    }

    void fail(Refusal refusal) {
        fail(statusOf(refusal.code()), refusal, null);
    }

    void fail(HttpResponseStatus status, String message) {
        fail(status, Refusal.invalid(message), null);
    }

    private void fail(HttpResponseStatus status, Refusal refusal, @Nullable UUID id) {
        Map<String, Object> body = new LinkedHashMap<>();
        body.put(SerTokens.TOKEN_MESSAGE, refusal.getMessage());
        body.put(SerTokens.TOKEN_CODE, refusal.code().getValue());
        body.putAll(refusal.attributes());
        if (id != null) {
            body.put(SerTokens.TOKEN_REQUEST, id.toString());
        }
        send(status, JSON, Unpooled.copiedBuffer(MAPPER.valueToTree(body).toString(), UTF_8));
    }

    void send(HttpResponseStatus status, String contentType, ByteBuf body) {
        FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, body);
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, contentType)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes())
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, CONTENT_POLICY)
                .set("x-content-type-options", "nosniff")
                .set(HttpHeaderNames.CONNECTION, keepAlive ? HttpHeaderValues.KEEP_ALIVE : HttpHeaderValues.CLOSE);
        if (status.equals(HttpResponseStatus.UNAUTHORIZED)) {
            response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"Cardea\", charset=\"UTF-8\"");
        }
        Future<?> unused = channel.writeAndFlush(response).addListener(written -> {
            if (keepAlive && written.isSuccess()) {
                whenSent.run();
            } else {
                Channels.close(channel);
            }
        });
    }

    private static HttpResponseStatus statusOf(ResponseStatusCode code) {
        return switch (code) {
            case UNAUTHORIZED, FORBIDDEN, TOO_MANY_REQUESTS, SERVER_ERROR ->
                HttpResponseStatus.valueOf(code.getValue());
            case SERVER_ERROR_TEMPORARY -> HttpResponseStatus.SERVICE_UNAVAILABLE;
            case SERVER_ERROR_TIMEOUT -> HttpResponseStatus.GATEWAY_TIMEOUT;
            case SERVER_ERROR_SERIALIZATION -> HttpResponseStatus.INTERNAL_SERVER_ERROR;
            default -> HttpResponseStatus.BAD_REQUEST;
        };
    }
}
