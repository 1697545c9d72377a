package dev.cardea.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import dev.cardea.server.access.Origins;
import dev.cardea.server.access.User;
import dev.cardea.server.explorer.Assets;
import dev.cardea.server.run.Caller;
import dev.cardea.server.run.Job;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Reply;
import dev.cardea.server.run.Request;
import dev.cardea.server.run.Telemetry;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.jspecify.annotations.Nullable;

/** One HTTP connection. It answers requests one at a time, since their responses must leave in order. */
final class HttpEndpoint extends ChannelInboundHandlerAdapter {
    /** Clients that connect by this path get shapes as JanusGraph's type. */
    private static final String TYPED_SHAPES_PATH = "/janusgraph";

    private static final ImmutableSet<String> GREMLIN_PATHS = ImmutableSet.of("/", "/gremlin", TYPED_SHAPES_PATH);

    private final Services services;
    private final Consumer<Request> lane;
    private final Queue<FullHttpRequest> waiting = new ArrayDeque<>();
    private boolean busy;

    HttpEndpoint(Services services) {
        this.services = services;
        lane = services.runner().newLane();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        waiting.add((FullHttpRequest) message);
        if (busy) {
            Backpressure.requestsWaiting(context.channel(), true);
        } else {
            takeNext(context.channel());
        }
    }

    private void takeNext(Channel channel) {
        FullHttpRequest request = waiting.poll();
        busy = request != null;
        Backpressure.requestsWaiting(channel, !waiting.isEmpty());
        if (request == null) {
            return;
        }
        HttpReply reply = new HttpReply(
                channel, request.decoderResult().isSuccess() && HttpUtil.isKeepAlive(request), () -> takeNext(channel));
        Future<?> unused = identify(request)
                .whenCompleteAsync(
                        (user, failure) -> {
                            try {
                                if (user == null) {
                                    throw Refusal.of(failure);
                                }
                                route(channel, request, user.orElse(null), reply);
                            } catch (IllegalArgumentException e) {
                                reply.fail(Refusal.invalid("The request is malformed: " + e.getMessage()));
                            } catch (RuntimeException e) {
                                reply.fail(Refusal.of(e));
                            } finally {
                                request.release();
                            }
                        },
                        channel.eventLoop());
    }

    /** No user for a health check, or for a driver, which logs in once it is connected. */
    private CompletableFuture<Optional<User>> identify(FullHttpRequest request) {
        try {
            if (request.decoderResult().isFailure()) {
                throw Refusal.invalid("The request is not valid HTTP: "
                        + request.decoderResult().cause().getMessage());
            }
            services.origins().check(request.headers()::get);
        } catch (Refusal refusal) {
            return CompletableFuture.failedFuture(refusal);
        }
        String credentials = request.headers().get(HttpHeaderNames.AUTHORIZATION);
        if (request.uri().equals("/health")
                || (isUpgrade(request)
                        && credentials == null
                        && !services.users().isEmpty())) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return services.users().logInBasic(credentials).thenApply(Optional::of);
    }

    private void route(Channel channel, FullHttpRequest request, @Nullable User user, HttpReply reply) {
        QueryStringDecoder address = new QueryStringDecoder(request.uri());
        String path = address.path();
        boolean typedShapes = services.limits().typedShapes() || path.equals(TYPED_SHAPES_PATH);
        boolean post = request.method().equals(HttpMethod.POST);
        if (!post
                && !request.method().equals(HttpMethod.GET)
                && !request.method().equals(HttpMethod.HEAD)) {
            reply.fail(HttpResponseStatus.METHOD_NOT_ALLOWED, "The server takes GET and POST");
        } else if (path.equals("/health")) {
            health(reply);
        } else if (isUpgrade(request)) {
            upgrade(channel, request, new SocketEndpoint(services, channel, user, typedShapes));
        } else {
            Caller caller = new Caller(channel, requireNonNull(user).name(), user.mayWrite());
            if (GREMLIN_PATHS.contains(path) && (post || address.parameters().containsKey(Tokens.ARGS_GREMLIN))) {
                gremlin(request, post ? caller : caller.readOnly(), typedShapes, reply);
            } else if (post) {
                Job job = services.explorer()
                        .job(
                                path,
                                ByteBufUtil.getBytes(request.content()),
                                services.limits().responseBytes());
                submit(request, caller, job, reply.as(HttpReply.JSON, null));
            } else {
                page(path, reply);
            }
        }
    }

    private void gremlin(FullHttpRequest request, Caller caller, boolean typedShapes, HttpReply reply) {
        if (!request.method().equals(HttpMethod.POST)) {
            Origins.checkNotLinked(request.headers()::get);
        }
        HttpGremlin gremlin = new HttpGremlin(request, services.limits(), typedShapes);
        submit(
                request,
                caller,
                services.evaluator().job(gremlin.message(), gremlin),
                reply.as(gremlin.contentType(), gremlin.message().getRequestId()));
    }

    private void submit(FullHttpRequest request, Caller caller, Job job, Reply reply) {
        try {
            lane.accept(new Request(caller, request.content().readableBytes(), job, reply));
        } catch (Refusal refusal) {
            reply.fail(refusal);
        }
    }

    private void health(HttpReply reply) {
        boolean up = services.runner().isServing();
        reply.send(
                up ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE,
                HttpReply.JSON,
                Unpooled.copiedBuffer("{\"status\":\"" + (up ? "up" : "down") + "\"}", UTF_8));
    }

    private void page(String path, HttpReply reply) {
        Assets.Asset asset = path.equals("/metrics")
                ? new Assets.Asset(
                        Telemetry.CONTENT_TYPE, services.runner().telemetry().scrape())
                : Assets.find(path);
        if (asset == null) {
            reply.fail(HttpResponseStatus.NOT_FOUND, "There is nothing at " + path);
        } else {
            reply.send(HttpResponseStatus.OK, asset.contentType(), Unpooled.wrappedBuffer(asset.bytes()));
        }
    }

    private static boolean isUpgrade(FullHttpRequest request) {
        return request.headers().containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
    }

    /** No compression is offered: for messages as small as most are, it costs both sides more than the query does. */
    private void upgrade(Channel channel, FullHttpRequest request, SocketEndpoint endpoint) {
        int maxBytes = services.limits().requestBytes();
        WebSocketDecoderConfig frames = WebSocketDecoderConfig.newBuilder()
                .maxFramePayloadLength(maxBytes)
                .closeOnProtocolViolation(false)
                .build();
        Future<?> unused = new WebSocketServerHandshaker13(request.uri(), null, frames).handshake(channel, request);
        ChannelPipeline pipeline = channel.pipeline();
        pipeline.remove(IdleStateHandler.class);
        pipeline.remove(this).addLast(new WebSocketFrameAggregator(maxBytes), endpoint);
        Backpressure.requestsWaiting(channel, false);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent && !busy) {
            Channels.close(context.channel());
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        waiting.forEach(FullHttpRequest::release);
        waiting.clear();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        Channels.closeAfter(context.channel(), failure);
    }
}
