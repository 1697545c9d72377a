package dev.cardea.server;

import static dev.cardea.server.RawClient.script;
import static dev.cardea.server.RunningServer.assertRefused;
import static dev.cardea.server.RunningServer.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.FORBIDDEN;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.REQUEST_ERROR_MALFORMED_REQUEST;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_EVALUATION;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.cardea.CardeaFactory;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Settings;
import dev.cardea.server.access.Passwords;
import java.io.IOException;
import java.net.Socket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a server with no settings refuses. */
class SafetyTest {
    private static RunningServer running;

    @BeforeAll
    static void start() {
        running = new RunningServer();
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    @Test
    void listensOnLoopbackAndElsewhereOnlyWithUsers() {
        assertThat(running.server.address().getHost()).isEqualTo("127.0.0.1");
        assertThatThrownBy(() -> CardeaServer.check(Settings.of(Map.of("server.host", "0.0.0.0"))))
                .hasMessageContaining("only on loopback");
        CardeaServer.check(
                Settings.of(Map.of("server.host", "0.0.0.0", "server.user.ann.password-hash", Passwords.hash("x"))));
    }

    @ParameterizedTest
    @CsvSource({
        "server.prot, 1, not a setting",
        "server.timeout, 0, expected a whole number",
        "server.user.ann.password, x, not a setting",
        "server.user.ann.password-hash, secret, not a bcrypt hash",
        "server.user.ann.role, writer, password-hash is not set",
        "server.tls.keystore.file, missing.p12, Cannot use the key store"
    })
    void refusesBadSettings(String key, String value, String message) {
        assertThatThrownBy(() -> CardeaServer.start(running.graph, Map.of("server.port", "0", key, value)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message);
    }

    @Test
    void saysThatThePortIsTaken() {
        assertThatThrownBy(() -> CardeaServer.start(running.graph, Map.of("server.port", "" + running.server.port())))
                .hasMessageContaining("the port is taken");
    }

    @Test
    void scriptsAreNotGroovy() {
        String groovy = "System.getProperty('java.version')";

        assertRefused(SERVER_ERROR_EVALUATION, () -> running.run(groovy)).startsWith("Syntax error");
        assertRefused(
                        SERVER_ERROR_EVALUATION,
                        () -> run(
                                running.client(), groovy, RequestOptions.build().language("gremlin-groovy")))
                .startsWith("Syntax error");
        assertThat(running.post(groovy).body()).contains("Syntax error");
    }

    @Test
    void refusesLambdasWhereverTheyAre() {
        assertRefused(
                FORBIDDEN,
                () -> running.g().V().map(Lambda.function("it.get()")).toList());
        assertRefused(
                FORBIDDEN,
                () -> running.g()
                        .V()
                        .local(__.out().filter(Lambda.predicate("true")))
                        .toList());
        assertRefused(
                FORBIDDEN,
                () -> running.g().withSack(Lambda.supplier("1")).V().sack().toList());
        assertRefused(
                FORBIDDEN,
                () -> running.g()
                        .withStrategies(SubgraphStrategy.build()
                                .vertices(__.filter(Lambda.predicate("true")))
                                .create())
                        .V()
                        .toList());
    }

    @Test
    void refusesIo(@TempDir Path folder) {
        String file = folder.resolve("graph.json").toString();

        assertRefused(FORBIDDEN, () -> running.g().io(file).write().iterate());
        assertRefused(SERVER_ERROR_EVALUATION, () -> running.run("g.io('" + file + "').write()"))
                .contains("io() is not allowed");
        assertThat(running.postJson("/explorer/run", Map.of("gremlin", "g.io('" + file + "').write()"))
                        .body())
                .contains("io() is not allowed");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void forbidsWritesToAReadOnlyGraph(@TempDir Path folder) {
        CardeaFactory.open(folder.toString()).close();
        try (RunningServer own = new RunningServer(CardeaFactory.build()
                .set("storage.backend", "berkeleyje")
                .set("storage.directory", folder)
                .set("storage.read-only", true)
                .open())) {
            assertRefused(FORBIDDEN, () -> own.run("g.addV()")).contains("storage.read-only");
            assertThat(own.post("g.addV()").statusCode()).isEqualTo(403);
            assertThat(own.run("g.V().count()")).containsExactly(0L);
        }
    }

    @Test
    void refusesOtherSitesPages() throws IOException {
        String own = "http://127.0.0.1:" + running.server.port();
        for (String origin : List.of("https://example.org", "http://127.0.0.1:1", "null", own + ".example.org")) {
            assertThat(running.post("g.addV('foreign')", "Origin", origin).statusCode())
                    .isEqualTo(403);
            assertThatThrownBy(() -> new RawClient(running, "Origin", origin))
                    .hasCauseInstanceOf(WebSocketHandshakeException.class);
        }
        assertThat(running.post("g.V().count()", "Origin", own).statusCode()).isEqualTo(200);
        assertThat(running.get("/?gremlin=g.V()", "Sec-Fetch-Site", "cross-site")
                        .statusCode())
                .isEqualTo(403);
        assertThat(running.get("/?gremlin=g.addV('foreign')").body()).contains("read-only");
        assertThat(running.stored("foreign")).isZero();

        assertThat(statusWithHost(running, "example.org")).isEqualTo("403");
        assertThat(statusWithHost(running, "localhost:8182")).isEqualTo("200");
        assertThat(statusWithHost(running, "[::1]:8182")).isEqualTo("200");
        try (RunningServer named = new RunningServer("host-names=graph.example.org")) {
            assertThat(statusWithHost(named, "Graph.example.org")).isEqualTo("200");
        }
    }

    private static String statusWithHost(RunningServer server, String host) throws IOException {
        return server.exchange("GET / HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                .substring(9, 12);
    }

    @Test
    void servesOnlyThePagesOwnFiles() {
        assertThat(running.get("/explorer/Assets.class").statusCode()).isEqualTo(404);
        assertThat(running.get("/explorer/%2e%2e/explorer/index.html").statusCode())
                .isEqualTo(404);
    }

    @Test
    void answersDamagedMessagesAndCarriesOn() throws Exception {
        byte[] whole = RawClient.bytes(RequestMessage.build(Tokens.OPS_BYTECODE)
                .addArg(
                        Tokens.ARGS_GREMLIN,
                        __.V()
                                .has("name", P.within("a", "b"))
                                .constant(List.of(1))
                                .constant(Map.of("k", "v"))
                                .limit(0)
                                .asAdmin()
                                .getBytecode()));
        int afterId = 1 + whole[0] + 17;
        try (RawClient client = new RawClient(running)) {
            for (int at = afterId; at + Integer.BYTES <= whole.length; at++) {
                byte[] damaged = whole.clone();
                ByteBuffer.wrap(damaged).putInt(at, Integer.MAX_VALUE - 16);
                client.send(damaged);
                assertThat(client.receive().getStatus().getCode()).isNotEqualTo(SERVER_ERROR);
                client.send(Arrays.copyOf(whole, at));
                assertThat(client.receive().getStatus().getCode()).isEqualTo(REQUEST_ERROR_MALFORMED_REQUEST);
            }
            assertThat(client.call(script("x").addArg("bindings", Map.of("x", CardeaServer.class)))
                            .getMessage())
                    .contains("may not name the class");
            assertThat(client.call(script("g.V().count()")).getCode()).isEqualTo(SUCCESS);
        }
    }

    @Test
    void aDamagedMessageFailsTheTransactionThatItMayHaveBeenPartOf() throws Exception {
        try (RawClient client = new RawClient(running)) {
            client.call(script("g.addV('part')", "s"));
            client.send(Arrays.copyOf(RawClient.bytes(script("g.addV('part')", "s")), 60));
            client.receive();

            assertThat(client.call(script("g.tx().commit()", "s")).getMessage()).contains("not committed");
        }
    }

    @Test
    void nothingRunsAfterAMessageThatClosesTheConnection() throws Exception {
        byte[] wire = Bytes.concat(
                RawClient.frame(RawClient.BINARY, RawClient.bytes(script("g.addV('cut')", "cut"))),
                RawClient.frame(RawClient.BINARY, "\3???the second half, in no known format".getBytes(UTF_8)),
                RawClient.frame(RawClient.BINARY, RawClient.bytes(script("g.tx().commit()", "cut"))));
        try (RunningServer own = new RunningServer()) {
            try (Socket socket = RawClient.bareSocket(own)) {
                // In one write, so that the server reads the commit before it has closed.
                socket.getOutputStream().write(wire);
                RawClient.skipPast("The server speaks", socket);
                own.awaitMetric("cardea_sessions", 0);
                own.awaitMetric("cardea_requests_in_progress", 0);
            }
            assertThat(own.metric("cardea_query_duration_seconds_count")).isOne();
            assertThat(own.stored("cut")).isZero();
        }
    }
}
