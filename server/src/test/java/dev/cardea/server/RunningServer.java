package dev.cardea.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.example.GraphOfTheGods;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.apache.tinkerpop.gremlin.driver.exception.ResponseException;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** A server on a free loopback port, with the Graph of the Gods in memory, and ways to call it. */
final class RunningServer implements AutoCloseable {
    /** Twelve to the twelfth paths, made one at a time. */
    static final String TORRENT = "g.V().V().V().V().V().V().V().V().V().V().V().V().path()";

    /** It runs until it is stopped, in constant memory. */
    static final String ENDLESS = TORRENT + ".count(local).sum()";

    /** Some 20 MB of results, which is more than a socket holds, so it runs until its client has read them. */
    static final String FLOOD = "g.inject(0).repeat(constant('" + "x".repeat(10_000) + "')).emit().limit(2000)";

    /** Longer than anything takes on a slow machine. */
    static final int PATIENCE_MILLIS = 300_000;

    final CardeaGraph graph;
    final CardeaServer server;
    private final List<Cluster> clusters = new ArrayList<>();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Client client;

    /** @param settings each {@code key=value}, without the keys' {@code server.} */
    RunningServer(String... settings) {
        this(withGods(), settings);
    }

    RunningServer(CardeaGraph graph, String... settings) {
        this.graph = graph;
        Map<String, String> all = new HashMap<>(Map.of("server.port", "0", "server.timeout", "" + PATIENCE_MILLIS));
        for (String setting : settings) {
            all.put(
                    "server." + setting.substring(0, setting.indexOf('=')),
                    setting.substring(setting.indexOf('=') + 1));
        }
        server = CardeaServer.start(graph, all);
    }

    static CardeaGraph withGods() {
        CardeaGraph graph = CardeaFactory.open("inmemory");
        GraphOfTheGods.loadWithoutMixedIndex(graph, true);
        return graph;
    }

    Cluster cluster(UnaryOperator<Cluster.Builder> options) {
        Cluster cluster = options.apply(Cluster.build("127.0.0.1")
                        .port(server.port())
                        .nioPoolSize(1)
                        .maxWaitForConnection(PATIENCE_MILLIS)
                        .connectionSetupTimeoutMillis(PATIENCE_MILLIS)
                        .maxWaitForClose(PATIENCE_MILLIS))
                .create();
        clusters.add(cluster);
        return cluster;
    }

    /** The stock driver, with no session. */
    Client client() {
        if (client == null) {
            client = cluster(options -> options).connect();
        }
        return client;
    }

    Client session() {
        return client().getCluster().connect(UUID.randomUUID().toString());
    }

    GraphTraversalSource g() {
        return g(client());
    }

    static GraphTraversalSource g(Client client) {
        return AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(client));
    }

    List<Object> run(String script) {
        return run(client(), script);
    }

    static List<Object> run(Client client, String script) {
        return run(client, script, RequestOptions.build());
    }

    static List<Object> run(Client client, String script, RequestOptions.Builder options) {
        return client.submit(script, options.create()).all().join().stream()
                .map(Result::getObject)
                .toList();
    }

    /** Asserts that a call fails with a response of this code, and gives its message to look at. */
    @CanIgnoreReturnValue
    static org.assertj.core.api.AbstractStringAssert<?> assertRefused(
            ResponseStatusCode code, org.assertj.core.api.ThrowableAssert.ThrowingCallable call) {
        Throwable thrown = org.assertj.core.api.Assertions.catchThrowable(call);
        assertThat(thrown).as("the failure").isNotNull();
        ResponseException response =
                Iterables.getFirst(Iterables.filter(Throwables.getCausalChain(thrown), ResponseException.class), null);
        assertThat(response).as("a response in %s", thrown).isNotNull();
        assertThat(response.getResponseStatusCode()).as(response.getMessage()).isEqualTo(code);
        return assertThat(response.getMessage());
    }

    /** How many vertices with this label are committed. */
    long stored(String label) {
        return graph.transact(g -> g.V().hasLabel(label).count().next());
    }

    HttpResponse<String> get(String path, String... headers) {
        return send(HttpRequest.newBuilder(server.page().resolve(path)), headers);
    }

    HttpResponse<String> post(String gremlin, String... headers) {
        return postJson("/", Map.of("gremlin", gremlin), headers);
    }

    HttpResponse<String> postJson(String path, Map<String, ?> body, String... headers) {
        String json = new ObjectMapper().valueToTree(body).toString();
        return send(
                HttpRequest.newBuilder(server.page().resolve(path)).POST(HttpRequest.BodyPublishers.ofString(json)),
                headers);
    }

    private HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
        return http.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** Sends bytes that a well-behaved client would not, and reads until the server closes. */
    String exchange(String request) {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Socket connect() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(PATIENCE_MILLIS);
        return socket;
    }

    /** It asks on a connection of its own, and leaves none open. */
    long metric(String name) {
        return exchange("GET /metrics HTTP/1.1\r\nConnection: close\r\n\r\n")
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    }

    void awaitMetric(String name, long value) {
        await(name + " = " + value, () -> metric(name) == value);
    }

    /** Waits until so many of the server's threads are held up by clients that do not read. */
    static void awaitHeldUp(int threads) {
        await(
                threads + " threads to wait for a reader",
                () -> Thread.getAllStackTraces().values().stream()
                                .filter(stack -> Arrays.stream(stack)
                                                .anyMatch(frame ->
                                                        frame.getMethodName().equals("awaitReader"))
                                        && stack[0].getMethodName().equals("park"))
                                .count()
                        >= threads);
    }

    static void await(String what, BooleanSupplier condition) {
        for (long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
                !condition.getAsBoolean(); ) {
            assertThat(System.nanoTime() - end).as("waiting for " + what).isNegative();
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
        }
    }

    @Override
    public void close() {
        for (Cluster cluster : clusters) {
            // The driver takes two seconds over it.
            new Thread(cluster::close).start();
        }
        server.close();
        graph.close();
    }
}
