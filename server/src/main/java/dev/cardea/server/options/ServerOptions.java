package dev.cardea.server.options;

import com.google.common.collect.ImmutableList;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Every setting of the server but its users, which are {@code server.user.NAME.*}. */
public final class ServerOptions {
    public static final String USERS = "server.user";

    private static final long MIB = 1 << 20;
    private static final long WEEK = Duration.ofDays(7).toMillis();

    public static final Option<String> HOST =
            Option.text("server.host", "127.0.0.1", "The address to listen on. Any but loopback needs a user.");
    public static final Option<Long> PORT =
            Option.number("server.port", 8182L, 0, 65_535, "The port for WebSocket and HTTP; 0 picks a free one.");
    public static final Option<List<String>> HOST_NAMES =
            Option.list("server.host-names", "", "Further names by which clients may address the server.");
    public static final Option<Path> KEYSTORE = Option.path(
            "server.tls.keystore.file", "A PKCS#12 or JKS file with the key and certificate. It turns TLS on.");
    public static final Option<String> KEYSTORE_PASSWORD =
            Option.text("server.tls.keystore.password", "", "The password of the key store and its key.");
    public static final Option<Boolean> GROOVY =
            Option.flag("server.groovy", false, "Runs scripts as Groovy, so whoever may write can run any program.");
    public static final Option<String> SHAPES = Option.choice(
            "server.shapes",
            "text",
            List.of("text", "typed"),
            "Sends shapes as Well-Known Text, or as JanusGraph's type.");
    public static final Option<Path> BACKUPS =
            Option.path("server.backup.directory", "The folder under which clients may have backups written.");
    public static final Option<Long> TIMEOUT =
            Option.number("server.timeout", 30_000L, 1, WEEK, "Milliseconds that a request may run.");
    public static final Option<Long> SESSION_TIMEOUT =
            Option.number("server.session-timeout", 1_800_000L, 1, WEEK, "Milliseconds that a session may be idle.");
    public static final Option<Long> STOP_TIMEOUT = Option.number(
            "server.stop-timeout", 8_000L, 0, WEEK, "Milliseconds that a stopping server gives requests to finish.");
    public static final Option<Long> SLOW_QUERY_TIME = Option.number(
            "server.slow-query-time", 1_000L, 0, WEEK, "Milliseconds from which a request is logged as slow.");
    public static final Option<Long> THREADS = Option.number(
            "server.threads", 64L, 1, 10_000, "Requests without a session that run at once. One connection gets half.");
    public static final Option<Long> MAX_QUEUE =
            Option.number("server.max-queue", 8_192L, 1, 10_000_000, "Requests that may be waiting or running.");
    public static final Option<Long> MAX_SESSIONS =
            Option.number("server.max-sessions", 1_000L, 0, 100_000, "Open sessions. Each has a thread.");
    public static final Option<Long> MAX_CONNECTIONS =
            Option.number("server.max-connections", 4_096L, 1, 1_000_000, "Open connections.");
    public static final Option<Long> MAX_REQUEST_SIZE =
            Option.number("server.max-request-size", 10 * MIB, 1_024, 1_024 * MIB, "Bytes in one request.");
    public static final Option<Long> MAX_RESPONSE_SIZE = Option.number(
            "server.max-response-size",
            64 * MIB,
            1_024,
            1_024 * MIB,
            "Bytes in one HTTP response or one batch of results.");
    public static final Option<Long> MAX_HTTP_RESULTS = Option.number(
            "server.max-http-results",
            200_000L,
            1,
            1_000_000_000,
            "Results in one HTTP response. WebSocket has no such limit.");

    public static final ImmutableList<Option<?>> ALL = ImmutableList.of(
            HOST,
            PORT,
            HOST_NAMES,
            KEYSTORE,
            KEYSTORE_PASSWORD,
            GROOVY,
            SHAPES,
            BACKUPS,
            TIMEOUT,
            SESSION_TIMEOUT,
            STOP_TIMEOUT,
            SLOW_QUERY_TIME,
            THREADS,
            MAX_QUEUE,
            MAX_SESSIONS,
            MAX_CONNECTIONS,
            MAX_REQUEST_SIZE,
            MAX_RESPONSE_SIZE,
            MAX_HTTP_RESULTS);

    private ServerOptions() {}

    /** Refuses bad values and unknown keys: a misspelt one could leave the server more open than was meant. */
    public static void check(Settings settings) {
        ALL.forEach(settings::find);
        for (String key : settings.asMap().keySet()) {
            if (!key.startsWith(USERS + ".")
                    && ALL.stream().noneMatch(option -> option.key().equals(key))) {
                throw new ConfigurationException(key + " is not a setting of the server");
            }
        }
    }
}
