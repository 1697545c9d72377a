package dev.cardea.server;

import static java.util.Objects.requireNonNull;

import dev.cardea.CardeaException;
import dev.cardea.server.net.Connections;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.server.Channelizer;
import org.apache.tinkerpop.gremlin.server.GremlinServer;
import org.apache.tinkerpop.gremlin.server.util.ServerGremlinExecutor;
import org.jspecify.annotations.Nullable;

/** Gremlin Server, set up to own the port and the event loops and to give every connection to us. */
final class Listener extends GremlinServer {
    private static final int LOW_WATER_BYTES = 128 << 10;
    private static final int HIGH_WATER_BYTES = 512 << 10;

    private final InetSocketAddress address;
    private final Runnable onShutdown;

    /** @param onShutdown what to do in place of Gremlin Server's own shutdown hook, which cuts off running requests */
    Listener(InetSocketAddress address, Connections connections, ExecutorService workers, Runnable onShutdown) {
        super(new Setup(address, connections), workers);
        this.address = address;
        this.onShutdown = onShutdown;
    }

    /** Returns the port. */
    int listen() {
        try {
            start().join();
        } catch (Exception e) {
            release();
            throw new CardeaException(
                    "Cannot listen on " + address.getHostString() + " port " + address.getPort()
                            + ": the port is taken, or the address is not this machine's",
                    e);
        }
        return ((InetSocketAddress) field("serverSocketChannel", Channel.class).localAddress()).getPort();
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It would deadlock with a close() on another thread.
    public CompletableFuture<Void> stop() {
        onShutdown.run();
        return CompletableFuture.completedFuture(null);
    }

    /** Frees the port and the threads, without the two seconds that Gremlin Server waits for its loops to be quiet. */
    void release() {
        for (String group : List.of("bossGroup", "workerGroup")) {
            field(group, EventLoopGroup.class)
                    .shutdownGracefully(0, 1, TimeUnit.SECONDS)
                    .awaitUninterruptibly();
        }
    }

    private <F> F field(String name, Class<F> type) {
        try {
            return type.cast(FieldUtils.readField(this, name, true));
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Gremlin Server makes its channelizer from a class name, so the settings are the one way to pass it anything. */
    private static final class Setup extends org.apache.tinkerpop.gremlin.server.Settings {
        final Connections connections;

        Setup(InetSocketAddress address, Connections connections) {
            this.connections = connections;
            host = address.getAddress().getHostAddress();
            port = address.getPort();
            channelizer = Handover.class.getName();
            scriptEngines = new HashMap<>();
            threadPoolWorker = Math.max(1, Runtime.getRuntime().availableProcessors() / 4);
            writeBufferLowWaterMark = LOW_WATER_BYTES;
            writeBufferHighWaterMark = HIGH_WATER_BYTES;
        }
    }

    /** Public because Gremlin Server instantiates it. */
    @SuppressWarnings("EffectivelyPrivate")
    public static final class Handover extends ChannelInitializer<Channel> implements Channelizer {
        private @Nullable Connections connections;

        @Override
        public void init(ServerGremlinExecutor executor) {
            connections = ((Setup) executor.getSettings()).connections;
        }

        @Override
        protected void initChannel(Channel channel) {
            requireNonNull(connections).accept(channel);
        }
    }
}
