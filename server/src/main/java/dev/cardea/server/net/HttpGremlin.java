package dev.cardea.server.net;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.cardea.server.gremlin.Outlet;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Request;
import dev.cardea.server.wire.Format;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.server.handler.HttpHandlerUtil;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Gremlin over HTTP, in the forms that a stock server takes: a query string, a JSON body or a driver's message. */
final class HttpGremlin implements Outlet {
    private static final Splitter MEDIA_TYPES = Splitter.on(',');
    private static final Pattern IGNORED_IN_MEDIA_TYPE = Pattern.compile("\\s|;\\s*(q|charset)=[^;,]*");

    private final RequestMessage message;
    private final Format format;
    private final Services.Limits limits;
    private boolean typedShapes;

    HttpGremlin(FullHttpRequest request, Services.Limits limits, boolean typedShapes) {
        message = read(request);
        format = accepted(request.headers().get(HttpHeaderNames.ACCEPT, "*/*"));
        this.limits = limits;
        this.typedShapes = typedShapes;
    }

    RequestMessage message() {
        return message;
    }

    /** Tools that ask for nothing in particular, or for JSON, are told that this is JSON. */
    String contentType() {
        return format == Format.GRAPHSON_3 ? HttpReply.JSON : format.mimeType();
    }

    @Override
    public void deliver(Request request, Iterator<?> results) {
        List<@Nullable Object> all = new ArrayList<>();
        while (results.hasNext()) {
            if (all.size() == limits.httpResults()) {
                throw Refusal.invalid("There are more than " + limits.httpResults() + " results ("
                        + ServerOptions.MAX_HTTP_RESULTS.key()
                        + "); add limit(), or use WebSocket, which streams them");
            }
            all.add(results.next());
        }
        ResponseMessage response = ResponseMessage.build(message)
                .code(ResponseStatusCode.SUCCESS)
                .result(all)
                .create();
        request.hold(format.write(response, typedShapes, request.allocator(), limits.responseBytes()));
    }

    @Override
    public void preferTypedShapes() {
        typedShapes = true;
    }

    private static RequestMessage read(FullHttpRequest request) {
        String type = bare(request.headers().get(HttpHeaderNames.CONTENT_TYPE, HttpReply.JSON));
        Format format = type.equals(HttpReply.JSON) ? null : Format.of(type);
        ByteBuf body = request.content();
        if (format != null && body.isReadable()) {
            // Drivers put the format's name first, as they do over WebSocket.
            boolean named = body.getByte(body.readerIndex()) == type.length() && body.readableBytes() > type.length();
            return format.read(named ? body.skipBytes(1 + type.length()) : body);
        }
        try {
            return HttpHandlerUtil.getRequestMessageFromHttpRequest(request);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(
                    "Expected ?gremlin=... or a body like {\"gremlin\": \"g.V().count()\"}: " + e.getMessage());
        }
    }

    private static Format accepted(String header) {
        for (String type : MEDIA_TYPES.split(bare(header))) {
            Format format = Format.of(type.equals("*/*") || type.equals("application/*") ? HttpReply.JSON : type);
            if (format != null) {
                return format;
            }
        }
        throw Refusal.invalid("The server cannot answer in '" + header
                + "'; accept application/json, GraphSON 2 or 3, or GraphBinary");
    }

    private static String bare(String mediaTypes) {
        return Ascii.toLowerCase(IGNORED_IN_MEDIA_TYPE.matcher(mediaTypes).replaceAll(""));
    }
}
