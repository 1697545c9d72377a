package dev.cardea.server.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Takes no more requests from a client that is behind with reading its responses, and drops one that stays so. */
final class Backpressure extends ChannelInboundHandlerAdapter {
    private final long stallMillis;
    private @Nullable Future<?> drop;
    private boolean requestsWaiting;

    Backpressure(long stallMillis) {
        this.stallMillis = stallMillis;
    }

    /** Also stops reading while an HTTP client has sent requests ahead. */
    static void requestsWaiting(Channel channel, boolean waiting) {
        Backpressure handler = channel.pipeline().get(Backpressure.class);
        if (handler != null) {
            handler.requestsWaiting = waiting;
            handler.adjust(channel);
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        Channel channel = context.channel();
        adjust(channel);
        keep();
        if (!channel.isWritable()) {
            drop = context.executor().schedule(() -> Channels.close(channel), stallMillis, TimeUnit.MILLISECONDS);
        }
        context.fireChannelWritabilityChanged();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        keep();
    }

    private void adjust(Channel channel) {
        channel.config().setAutoRead(channel.isWritable() && !requestsWaiting);
    }

    private void keep() {
        if (drop != null) {
            drop.cancel(false);
            drop = null;
        }
    }
}
