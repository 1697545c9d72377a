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
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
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

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final CardeaGraph graph;
    final CardeaServer server;
    private final List<Cluster> clusters = new ArrayList<>();
    private Client client;

    /** @param settings each {@code key=value}, without the keys' {@code server.} */
    RunningServer(String... settings) {
        this(withGods(), settings);
    }

    RunningServer(CardeaGraph graph, String... settings) {
        this.graph = graph;
        Map<String, String> all = new HashMap<>(Map.of("server.port", "0"));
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
        Cluster cluster = options.apply(
                        Cluster.build("127.0.0.1").port(server.port()).nioPoolSize(1))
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

    private static HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
        return HTTP.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** Sends bytes that a well-behaved client would not, and reads until the server closes. */
    String exchange(String request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    long metric(String name) {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    }

    void awaitMetric(String name, long value) {
        await(name + " = " + value, () -> metric(name) == value);
    }

    static void await(String what, BooleanSupplier condition) {
        for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(60); !condition.getAsBoolean(); ) {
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
