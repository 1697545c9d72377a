package dev.cardea.elasticsearch;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.util.List;
import java.util.Optional;
import org.apache.http.Header;
import org.apache.http.HttpHeaders;
import org.apache.http.HttpHost;
import org.apache.http.HttpResponseInterceptor;
import org.apache.http.impl.nio.client.HttpAsyncClientBuilder;
import org.apache.http.impl.nio.reactor.IOReactorConfig;
import org.apache.http.message.BasicHeader;
import org.elasticsearch.client.RestClient;
import org.elasticsearch.client.RestClientBuilder;

/** Where the cluster is and how to talk to it: checked settings, from which a client can be made. */
final class Connection {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_CONNECTIONS = 128;
    private static final int IO_THREADS = 2;

    private static final Option<List<String>> HOSTNAME = Option.list(
            "hostname",
            "127.0.0.1",
            "Nodes of one cluster, as host or host:port, separated by commas. They take turns, and one that fails is passed over.");
    private static final Option<Long> PORT =
            Option.number("port", 9200L, 1, MAX_PORT, "The port of hosts that name none.");
    private static final Option<Long> CONNECT_TIMEOUT = Option.number(
            "elasticsearch.connect-timeout",
            1000L,
            1,
            Integer.MAX_VALUE,
            "Milliseconds to wait for a connection to a node.");
    private static final Option<Long> SOCKET_TIMEOUT = Option.number(
            "elasticsearch.socket-timeout",
            30_000L,
            1,
            Integer.MAX_VALUE,
            "Milliseconds to wait for a node's answer. A query then reads the store instead.");
    static final List<Option<?>> OPTIONS = List.of(HOSTNAME, PORT, CONNECT_TIMEOUT, SOCKET_TIMEOUT);

    private final List<HttpHost> hosts;
    private final int connectMillis;
    private final int answerMillis;
    private final Optional<String> authorization;
    private final Optional<Tls> tls;

    Connection(Settings settings) {
        tls = Tls.of(settings);
        authorization = Credentials.authorization(settings);
        connectMillis = settings.get(CONNECT_TIMEOUT).intValue();
        answerMillis = settings.get(SOCKET_TIMEOUT).intValue();
        String scheme = tls.isPresent() ? "https" : "http";
        hosts = settings.get(HOSTNAME).stream()
                .map(entry -> host(entry, scheme, settings))
                .distinct()
                .toList();
        if (hosts.isEmpty()) {
            throw new ConfigurationException(settings.fullKey(HOSTNAME) + " names no host");
        }
    }

    private static HttpHost host(String entry, String scheme, Settings settings) {
        String key = settings.fullKey(HOSTNAME);
        if (CharMatcher.anyOf("/@").matchesAnyOf(entry)) {
            // Not repeated in the message, since a URL may hold a password.
            throw new ConfigurationException(
                    key + " takes host or host:port, not a URL; TLS and credentials have settings of their own");
        }
        int defaultPort = settings.get(PORT).intValue();
        try {
            HostAndPort address = HostAndPort.fromString(entry).withDefaultPort(defaultPort);
            checkArgument(address.getPort() > 0 && address.getHost().matches("[\\w.:%-]+"));
            return new HttpHost(address.getHost(), address.getPort(), scheme);
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(key + " cannot hold '" + entry + "': expected host or host:port", e);
        }
    }

    /** Starts the client's threads, which are daemons. */
    RestClient newClient() {
        RestClientBuilder client = RestClient.builder(hosts.toArray(HttpHost[]::new))
                .setMetaHeaderEnabled(false)
                .setHttpClientConfigCallback(this::configure)
                .setRequestConfigCallback(request -> request.setConnectTimeout(connectMillis)
                        .setSocketTimeout(answerMillis)
                        .setConnectionRequestTimeout(answerMillis)
                        // The credentials go to the hosts in the settings and nowhere else.
                        .setRedirectsEnabled(false));
        authorization.ifPresent(
                value -> client.setDefaultHeaders(new Header[] {new BasicHeader(HttpHeaders.AUTHORIZATION, value)}));
        return client.build();
    }

    private HttpAsyncClientBuilder configure(HttpAsyncClientBuilder http) {
        tls.ifPresent(secure -> http.setSSLContext(secure.context()).setSSLHostnameVerifier(secure.hostnameVerifier()));
        // A server without security says so in every answer, and the client would log it every time.
        HttpResponseInterceptor dropWarnings = (response, context) -> response.removeHeaders(HttpHeaders.WARNING);
        return http.addInterceptorLast(dropWarnings)
                .disableCookieManagement()
                .disableAuthCaching()
                .disableConnectionState()
                .setMaxConnPerRoute(MAX_CONNECTIONS)
                .setMaxConnTotal(MAX_CONNECTIONS)
                .setThreadFactory(new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("cardea-elasticsearch-%d")
                        .build())
                .setDefaultIOReactorConfig(IOReactorConfig.custom()
                        .setIoThreadCount(IO_THREADS)
                        .setSoKeepAlive(true)
                        .build());
    }

    @Override
    public String toString() {
        return Joiner.on(", ").join(hosts);
    }
}
