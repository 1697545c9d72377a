package dev.cardea.server.net;

import dev.cardea.config.Settings;
import dev.cardea.server.access.Origins;
import dev.cardea.server.access.Users;
import dev.cardea.server.explorer.Explorer;
import dev.cardea.server.gremlin.Evaluator;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Runner;
import dev.cardea.structure.StandardGraph;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets up each new connection, and closes them all in the end. */
public final class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);
    private static final int MAX_LINE_BYTES = 64 << 10;
    private static final int IDLE_HTTP_SECONDS = 60;
    private static final int HANDSHAKE_SECONDS = 2;
    private static final long LEAST_STALL_MILLIS = 10_000;

    private final Services services;
    private final @Nullable SslContext tls;
    private final long limit;
    private final long stallMillis;
    private final ChannelGroup open = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);

    public Connections(
            StandardGraph graph,
            Settings settings,
            Runner runner,
            Users users,
            Origins origins,
            @Nullable SslContext tls) {
        services = new Services(
                runner,
                new Evaluator(graph, settings),
                new Explorer(graph),
                users,
                origins,
                new Services.Limits(settings));
        this.tls = tls;
        limit = settings.get(ServerOptions.MAX_CONNECTIONS);
        stallMillis = Math.max(LEAST_STALL_MILLIS, 2 * settings.get(ServerOptions.TIMEOUT));
        runner.telemetry().gauge("cardea_connections", "Open connections", open::size);
    }

    public void accept(Channel channel) {
        if (open.size() >= limit) {
            LOG.warn("Turned a connection away, because {} are open ({})", limit, ServerOptions.MAX_CONNECTIONS.key());
            Channels.close(channel);
            return;
        }
        open.add(channel);
        channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        ChannelPipeline pipeline = channel.pipeline();
        if (tls != null) {
            pipeline.addLast(tls.newHandler(channel.alloc()));
        }
        pipeline.addLast(
                // The responses that workers finish together leave in one system call.
                new FlushConsolidationHandler(FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true),
                new Backpressure(stallMillis),
                new IdleStateHandler(0, 0, IDLE_HTTP_SECONDS),
                new HttpServerCodec(new HttpDecoderConfig()
                        .setMaxInitialLineLength(MAX_LINE_BYTES)
                        .setMaxHeaderSize(MAX_LINE_BYTES)),
                new HttpObjectAggregator(services.limits().requestBytes()),
                new HttpEndpoint(services));
    }

    /** @param patience how long clients have to read the responses that are still on their way */
    public void closeAll(Duration patience) {
        open.writeAndFlush(Unpooled.EMPTY_BUFFER).awaitUninterruptibly(patience.toMillis());
        for (Channel channel : open) {
            SocketEndpoint socket = channel.pipeline().get(SocketEndpoint.class);
            if (socket == null) {
                Channels.sendAndClose(channel, Unpooled.EMPTY_BUFFER);
            } else {
                channel.eventLoop()
                        .execute(() ->
                                socket.close(WebSocketCloseStatus.ENDPOINT_UNAVAILABLE, "The server is stopping"));
            }
        }
        open.newCloseFuture().awaitUninterruptibly(HANDSHAKE_SECONDS, TimeUnit.SECONDS);
        open.close().awaitUninterruptibly();
    }
}
