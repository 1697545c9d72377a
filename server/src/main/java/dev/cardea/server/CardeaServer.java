package dev.cardea.server;

import com.google.common.base.Stopwatch;
import com.google.common.net.InetAddresses;
import dev.cardea.CardeaGraph;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Settings;
import dev.cardea.server.access.Origins;
import dev.cardea.server.access.Tls;
import dev.cardea.server.access.Users;
import dev.cardea.server.net.Connections;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Runner;
import dev.cardea.structure.StandardGraph;
import io.netty.handler.ssl.SslContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a graph to Gremlin drivers, HTTP clients and the explorer page, on one port. */
public final class CardeaServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CardeaServer.class);

    private final Duration stopTimeout;
    private final Users users;
    private final Runner runner;
    private final Connections connections;
    private final Listener listener;
    private final URI address;
    private boolean closed;

    private CardeaServer(StandardGraph graph, Settings settings) {
        check(settings);
        InetAddress host = resolve(settings);
        SslContext tls = Tls.of(settings);
        if (tls == null && !host.isLoopbackAddress()) {
            LOG.warn("Passwords and data cross the network in the clear; set {}", ServerOptions.KEYSTORE.key());
        }
        stopTimeout = Duration.ofMillis(settings.get(ServerOptions.STOP_TIMEOUT));
        users = new Users(settings);
        runner = new Runner(graph, settings);
        try {
            connections = new Connections(
                    graph, settings, runner, users, new Origins(settings, host.isLoopbackAddress()), tls);
            listener = new Listener(
                    new InetSocketAddress(host, settings.get(ServerOptions.PORT).intValue()),
                    connections,
                    runner.workers(),
                    this::close);
            address = URI.create((tls == null ? "ws://" : "wss://") + InetAddresses.toUriString(host) + ":"
                    + listener.listen() + "/gremlin");
        } catch (RuntimeException e) {
            closed = true;
            runner.stop(Duration.ZERO);
            throw e;
        }
    }

    /**
     * Starts serving. The graph stays the caller's, to be closed after the server.
     *
     * @param settings the keys of {@link ServerOptions}, and users
     * @throws ConfigurationException if a setting is wrong or unsafe
     */
    public static CardeaServer start(CardeaGraph graph, Map<String, String> settings) {
        return new CardeaServer((StandardGraph) graph, Settings.of(settings));
    }

    /** Refuses the settings that {@link #start} would, for a caller that would otherwise create a graph in vain. */
    public static void check(Settings settings) {
        ServerOptions.check(settings);
        try (Users named = new Users(settings)) {
            if (named.isEmpty() && !resolve(settings).isLoopbackAddress()) {
                throw new ConfigurationException("Without a user the server listens only on loopback, not on "
                        + settings.get(ServerOptions.HOST) + "; set " + ServerOptions.USERS + ".NAME.password-hash");
            }
        }
    }

    private static InetAddress resolve(Settings settings) {
        try {
            return InetAddress.getByName(settings.get(ServerOptions.HOST));
        } catch (UnknownHostException e) {
            throw new ConfigurationException(ServerOptions.HOST.key() + " names no known host: " + e.getMessage(), e);
        }
    }

    public int port() {
        return address.getPort();
    }

    /** Where drivers connect, such as {@code ws://127.0.0.1:8182/gremlin}. */
    public URI address() {
        return address;
    }

    /** Where a browser finds the explorer. */
    public URI page() {
        return URI.create(address.getScheme().replace("ws", "http") + "://" + address.getRawAuthority() + "/");
    }

    /** Lets running requests finish, rolls back the sessions and frees the port. It also runs when the JVM shuts down. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            Stopwatch stopping = Stopwatch.createStarted();
            runner.stop(stopTimeout);
            connections.closeAll(stopTimeout.minus(stopping.elapsed()));
            listener.release();
            users.close();
        }
    }
}
