package dev.cardea.server.net;

import dev.cardea.server.access.User;
import dev.cardea.server.gremlin.Arguments;
import dev.cardea.server.gremlin.Commands;
import dev.cardea.server.run.Caller;
import dev.cardea.server.run.Job;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Request;
import dev.cardea.server.run.Sessions;
import dev.cardea.server.wire.Format;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** One WebSocket connection: its login, and the routing of its requests to a session or to the workers. */
final class SocketEndpoint extends SimpleChannelInboundHandler<WebSocketFrame> {
    private static final String SESSION_PROCESSOR = "session";
    private static final int MAX_REQUESTS_BEFORE_LOGIN = 1_024;
    private static final int LINGER_SECONDS = 30;

    private record Arrival(RequestMessage message, int size, SocketReply reply) {}

    private final Services services;
    private final Channel channel;
    private final Consumer<Request> lane;
    private final AtomicBoolean typedShapes;

    private @Nullable Caller caller;
    private @Nullable Refusal failedLogin;
    private boolean loginUnderWay;
    private final List<Arrival> beforeLogin = new ArrayList<>();
    private long bytesBeforeLogin;
    private boolean closing;

    /** @param user null if the client has yet to log in */
    SocketEndpoint(Services services, Channel channel, @Nullable User user, boolean typedShapes) {
        this.services = services;
        this.channel = channel;
        this.typedShapes = new AtomicBoolean(typedShapes);
        lane = services.runner().newLane();
        caller = user == null ? null : new Caller(channel, user.name(), user.mayWrite());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof CloseWebSocketFrame) {
            Channels.sendAndClose(channel, closing ? Unpooled.EMPTY_BUFFER : frame.retain());
            stopListening();
        } else if (!closing) {
            take(frame);
        }
    }

    private void take(WebSocketFrame frame) {
        if (frame instanceof BinaryWebSocketFrame) {
            ByteBuf bytes = frame.content();
            int length = bytes.isReadable() ? Math.min(bytes.readUnsignedByte(), bytes.readableBytes()) : 0;
            Format format = Format.of(
                    bytes.readCharSequence(length, StandardCharsets.US_ASCII).toString());
            if (format == null) {
                close(
                        WebSocketCloseStatus.INVALID_MESSAGE_TYPE,
                        "The server speaks GraphBinary 1 and GraphSON 2 and 3");
            } else {
                receive(format, bytes, false);
            }
        } else if (frame instanceof TextWebSocketFrame) {
            receive(Format.GRAPHSON_3, frame.content(), true);
        } else if (frame instanceof PingWebSocketFrame) {
            Channels.send(channel, new PongWebSocketFrame(frame.content().retain()));
        }
    }

    private void receive(Format format, ByteBuf bytes, boolean text) {
        RequestMessage message;
        try {
            message = format.read(bytes);
        } catch (Refusal refusal) {
            services.runner().sessions().failAll(channel);
            new SocketReply(channel, format, text, format.readId(bytes), services.limits()).fail(refusal);
            return;
        }
        route(new Arrival(
                message,
                bytes.readableBytes(),
                new SocketReply(channel, format, text, message.getRequestId(), services.limits())));
    }

    private void route(Arrival arrival) {
        try {
            if (caller != null) {
                submit(arrival, caller);
            } else if (failedLogin != null) {
                throw failedLogin;
            } else if (arrival.message().getOp().equals(Tokens.OPS_AUTHENTICATION)) {
                logIn(new Arguments(arrival.message().getArgs()));
            } else {
                holdUntilLogin(arrival);
            }
        } catch (Refusal refusal) {
            arrival.reply().fail(refusal);
        }
    }

    private void submit(Arrival arrival, Caller from) {
        RequestMessage message = arrival.message();
        Arguments arguments = new Arguments(message.getArgs());
        Job job = services.evaluator().job(message, arrival.reply().outlet(arguments, typedShapes));
        Request request = new Request(from, arrival.size(), job, arrival.reply());
        if (!message.getProcessor().equals(SESSION_PROCESSOR)) {
            lane.accept(request);
            return;
        }
        String id = arguments.get(Tokens.ARGS_SESSION, Object.class).toString();
        Sessions sessions = services.runner().sessions();
        if (message.getOp().equals(Tokens.OPS_CLOSE)) {
            sessions.close(id, channel, () -> arrival.reply().sendStatus(ResponseStatusCode.NO_CONTENT));
        } else if (message.getOp().equals(Commands.CANCEL)) {
            sessions.cancel(id, channel);
        } else if (Objects.equals(arguments.values().get(Tokens.ARGS_MANAGE_TRANSACTION), true)) {
            sessions.submit(id, Sessions.Mode.COMMIT_EACH, request);
        } else {
            sessions.submit(
                    id,
                    message.getOp().equals(Tokens.OPS_BYTECODE) ? Sessions.Mode.TRANSACTION : Sessions.Mode.SCRIPTS,
                    request);
        }
    }

    /** Drivers send requests first and a password when asked for one, which Java's can be only once. */
    private void holdUntilLogin(Arrival arrival) {
        bytesBeforeLogin += arrival.size();
        if (beforeLogin.size() >= MAX_REQUESTS_BEFORE_LOGIN
                || bytesBeforeLogin > services.limits().requestBytes()) {
            close(WebSocketCloseStatus.POLICY_VIOLATION, "Too many requests before logging in");
            return;
        }
        beforeLogin.add(arrival);
        if (beforeLogin.size() == 1) {
            arrival.reply().sendStatus(ResponseStatusCode.AUTHENTICATE);
        }
    }

    private void logIn(Arguments arguments) {
        if (loginUnderWay) {
            return;
        }
        loginUnderWay = true;
        Future<?> unused = services.users()
                .logInSasl(String.valueOf(arguments.values().get(Tokens.ARGS_SASL)))
                .whenCompleteAsync(this::loggedIn, channel.eventLoop());
    }

    private void loggedIn(@Nullable User user, Throwable failure) {
        if (user == null) {
            failedLogin = Refusal.of(failure);
        } else {
            caller = new Caller(channel, user.name(), user.mayWrite());
        }
        beforeLogin.forEach(this::route);
        beforeLogin.clear();
    }

    /**
     * Takes no more requests, for they may depend on one that was lost. The client's answer ends the connection: if we
     * ended it first, the client could lose the reason, and responses that it has not read.
     */
    void close(WebSocketCloseStatus status, String reason) {
        if (!closing) {
            stopListening();
            Channels.send(channel, new CloseWebSocketFrame(status, reason));
            Future<?> drop =
                    channel.eventLoop().schedule(() -> Channels.close(channel), LINGER_SECONDS, TimeUnit.SECONDS);
            Future<?> unused = channel.closeFuture().addListener(closed -> drop.cancel(false));
        }
    }

    private void stopListening() {
        closing = true;
        beforeLogin.clear();
        services.runner().sessions().abandon(channel);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopListening();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (failure instanceof TooLongFrameException
                || (failure instanceof CorruptedWebSocketFrameException corrupt
                        && corrupt.closeStatus().equals(WebSocketCloseStatus.MESSAGE_TOO_BIG))) {
            close(WebSocketCloseStatus.MESSAGE_TOO_BIG, services.limits().requestTooLarge());
        } else {
            stopListening();
            Channels.closeAfter(channel, failure);
        }
    }
}
