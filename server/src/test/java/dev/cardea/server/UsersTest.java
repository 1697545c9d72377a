package dev.cardea.server;

import static dev.cardea.server.RunningServer.assertRefused;
import static dev.cardea.server.RunningServer.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.AUTHENTICATE;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.FORBIDDEN;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SUCCESS;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.UNAUTHORIZED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.server.access.Passwords;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Passwords, roles and TLS. */
class UsersTest {
    static final String[] USERS = {
        "user.ann.password-hash=" + Passwords.hash("pässword:1"),
        "user.ann.role=writer",
        "user.bob.password-hash=" + Passwords.hash("hunter2")
    };

    private static RunningServer running;

    @BeforeAll
    static void start() {
        running = new RunningServer(USERS);
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    private static Cluster as(String name, String password) {
        return running.cluster(options -> options.credentials(name, password));
    }

    static String[] basic(String credentials) {
        return new String[] {"Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8))
        };
    }

    @Test
    void aWriterWritesOnBothProtocolsEvenWithRequestsSentBeforeTheLogin() {
        Client ann = as("ann", "pässword:1").connect();

        IntStream.range(0, 20)
                .mapToObj(i -> ann.submit("g.addV('ann')").all())
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(running.post("g.addV('ann')", basic("ann:pässword:1")).statusCode())
                .isEqualTo(200);

        assertThat(running.stored("ann")).isEqualTo(21);
    }

    @Test
    void nobodyGetsInWithoutTheRightPassword() throws Exception {
        assertThat(running.post("g.V()", basic("bob:hunter2")).statusCode()).isEqualTo(200);
        for (String[] header : List.of(
                basic("bob:hunter3"),
                basic("eve:hunter2"),
                basic("bob"),
                new String[] {"Authorization", "Basic !"},
                new String[0])) {
            assertThat(running.post("g.V()", header).statusCode()).isEqualTo(401);
        }
        for (String path : List.of("/", "/metrics", "/?gremlin=g.V()")) {
            assertThat(running.get(path).statusCode()).isEqualTo(401);
        }
        assertThat(running.postJson("/explorer/schema", Map.of()).statusCode()).isEqualTo(401);
        assertThat(running.get("/health").statusCode()).isEqualTo(200);

        assertRefused(UNAUTHORIZED, () -> run(as("bob", "hunter3").connect(), "g.V()"));
        try (RawClient anonymous = new RawClient(running);
                RawClient withHeader = new RawClient(running, basic("bob:hunter2"))) {
            assertThat(anonymous.call(RawClient.script("g.V()")).getCode()).isEqualTo(AUTHENTICATE);
            assertThat(withHeader.call(RawClient.script("g.V()")).getCode()).isEqualTo(SUCCESS);
        }
    }

    @Test
    void aReaderCannotWriteByAnyRoute() {
        Cluster bob = as("bob", "hunter2");
        Client client = bob.connect();
        GraphTraversalSource g = RunningServer.g(client);
        Client session = bob.connect("bob's");
        GraphTraversalSource inTransaction = g.tx().begin();

        assertThat(g.V().has("name", "saturn").values("age").toList()).containsExactly(10_000);
        assertRefused(FORBIDDEN, () -> g.addV("bob").iterate());
        assertRefused(
                FORBIDDEN,
                () -> g.withoutStrategies(ReadOnlyStrategy.class).V().drop().iterate());
        assertRefused(FORBIDDEN, () -> g.mergeV(Map.of(T.label, "bob")).iterate());
        assertRefused(FORBIDDEN, () -> inTransaction.addV("bob").iterate());
        assertRefused(FORBIDDEN, () -> run(client, "g.tx().rollback(); g.addV('bob')"));
        assertRefused(FORBIDDEN, () -> run(session, "g.tx().commit(); g.addV('bob')"));
        assertThat(running.post("g.addV('bob')", basic("bob:hunter2")).statusCode())
                .isEqualTo(403);
        assertThat(running.postJson("/explorer/run", Map.of("gremlin", "g.addV('bob')"), basic("bob:hunter2"))
                        .statusCode())
                .isEqualTo(403);

        assertRefused(FORBIDDEN, () -> run(client, "g.call('cardea.schema.apply').with('json', '{}')"));
        assertThat(running.stored("bob")).isZero();
        assertThat(run(client, "g.call('cardea.schema')").toString())
                .contains("titan")
                .doesNotContain("bob");
        assertThat(running.stored("titan")).isOne();
    }

    @Test
    void speaksTlsOnBothProtocols(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("server.p12");
        Programs.run(
                folder,
                Programs.jdk("keytool"),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store.toString(),
                "-storepass",
                "changeit");
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(store.toFile(), "changeit".toCharArray()));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);

        try (RunningServer secure = new RunningServer("tls.keystore.file=" + store, "tls.keystore.password=changeit")) {
            Client client = secure.cluster(options ->
                            options.enableSsl(true).trustStore(store.toString()).trustStorePassword("changeit"))
                    .connect();
            assertThat(run(client, "g.V().count()")).containsExactly(12L);

            HttpResponse<String> health = HttpClient.newBuilder()
                    .sslContext(context)
                    .build()
                    .send(
                            HttpRequest.newBuilder(secure.server.page().resolve("/health"))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());
            assertThat(health.sslSession()).isPresent();
            assertThat(health.body()).contains("up");
            assertThat(secure.exchange("GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"))
                    .doesNotContain("HTTP");
        }
    }
}
