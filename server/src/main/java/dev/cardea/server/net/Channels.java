package dev.cardea.server.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.CodecException;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes and closes whose outcome nobody waits for: a connection that fails is closed, and that ends its requests. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Channels {
    private static final Logger LOG = LoggerFactory.getLogger(Channels.class);

    private Channels() {}

    static void send(Channel channel, Object message) {
        channel.writeAndFlush(message, channel.voidPromise());
    }

    static void sendAndClose(Channel channel, Object message) {
        channel.writeAndFlush(message).addListener(ChannelFutureListener.CLOSE);
    }

    static void close(Channel channel) {
        channel.close();
    }

    /** Resets and broken TLS or frames are the client's doing, and too common to warn of. */
    static void closeAfter(Channel channel, Throwable failure) {
        boolean clients = failure instanceof IOException || failure instanceof CodecException;
        LOG.atLevel(clients ? org.slf4j.event.Level.DEBUG : org.slf4j.event.Level.WARN)
                .setCause(failure)
                .log("Closing the connection from {}", channel.remoteAddress());
        channel.close();
    }
}
