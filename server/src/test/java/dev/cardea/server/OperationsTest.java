package dev.cardea.server;

import static dev.cardea.server.RawClient.script;
import static dev.cardea.server.RunningServer.ENDLESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_TEMPORARY;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatus;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.junit.jupiter.api.Test;

class OperationsTest {
    @Test
    void reportsHealthAndMetrics() {
        try (RunningServer running = new RunningServer()) {
            long commits = running.metric("cardea_commits_total");
            running.post("g.addV().V().has('name','saturn')");
            running.post("g.V(");

            running.awaitMetric("cardea_queries_total{outcome=\"success\"}", 1);
            running.awaitMetric("cardea_queries_total{outcome=\"error\"}", 1);
            assertThat(running.metric("cardea_query_duration_seconds_count")).isEqualTo(2);
            assertThat(running.metric("cardea_commits_total")).isEqualTo(commits + 1);
            assertThat(running.metric("cardea_cache_bytes")).isPositive();
            assertThat(running.metric("cardea_search_lag_commits")).isZero();
            assertThat(running.get("/health").body()).isEqualTo("{\"status\":\"up\"}");

            running.graph.close();
            assertThat(running.get("/health").statusCode()).isEqualTo(503);
        }
    }

    @Test
    void logsASlowQueryOnOneLine() {
        PrintStream before = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try (RunningServer running = new RunningServer("slow-query-time=0")) {
            running.post("g.V()\n.count()");
        } finally {
            System.setErr(before);
        }
        assertThat(log.toString(UTF_8))
                .containsPattern("Slow query: \\d+ ms, user -, succeeded: g.V\\(\\) .count\\(\\)");
    }

    @Test
    void answersPipelinedHttpRequestsInOrder() throws IOException {
        try (RunningServer running = new RunningServer("timeout=100")) {
            String responses = running.exchange("GET /?gremlin=" + ENDLESS + " HTTP/1.1\r\nHost: localhost\r\n\r\n"
                    + "GET /%zz HTTP/1.1\r\nHost: localhost\r\n\r\n"
                    + "GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");

            assertThat(responses).containsSubsequence("HTTP/1.1 504", "HTTP/1.1 400", "HTTP/1.1 200");
        }
    }

    @Test
    void stoppingLetsARunningRequestFinishAndCommit() throws Exception {
        try (RunningServer running = new RunningServer("stop-timeout=" + RunningServer.PATIENCE_MILLIS);
                RawClient client = new RawClient(running)) {
            client.send(script("g.addV('last'); " + RunningServer.FLOOD));
            running.awaitMetric("cardea_requests_in_progress", 1);

            CompletableFuture<Void> stopped = CompletableFuture.runAsync(running.server::close);
            RunningServer.await(
                    "the stop to begin", () -> running.get("/health").statusCode() == 503);
            assertThat(running.post("1").body()).contains("The server is stopping");
            ResponseStatusCode code = client.outcome().getCode();
            client.listen();
            stopped.join();

            assertThat(code).isEqualTo(SUCCESS);
            assertThat(client.closeReason.get(60, TimeUnit.SECONDS)).isEqualTo("1001 The server is stopping");
            assertThat(running.stored("last")).isOne();
        }
    }

    @Test
    void stoppingEndsWhatRunsRollsBackSessionsAndFreesThePort() throws Exception {
        try (RunningServer running = new RunningServer("stop-timeout=100");
                RawClient client = new RawClient(running)) {
            client.call(script("g.addV('open')", "s"));
            running.awaitMetric("cardea_requests_in_progress", 0);
            client.send(script("g.addV('open'); " + ENDLESS));
            client.listen();
            running.awaitMetric("cardea_requests_in_progress", 1);

            running.server.close();

            ResponseStatus status = client.receive().getStatus();
            assertThat(status.getCode()).isEqualTo(SERVER_ERROR_TEMPORARY);
            assertThat(status.getMessage()).isEqualTo("The server is stopping");
            assertThat(running.stored("open")).isZero();
            CardeaServer.start(running.graph, Map.of("server.port", "" + running.server.port()))
                    .close();
        }
    }

    @Test
    void stoppingWaitsForASlowClientToReadThatItsRequestCommitted() throws Exception {
        try (RunningServer running = new RunningServer("stop-timeout=" + RunningServer.PATIENCE_MILLIS);
                RawClient client = new RawClient(running)) {
            client.send(script("g.addV('told'); " + RunningServer.FLOOD + ".fold()"));
            running.awaitMetric("cardea_queries_total{outcome=\"success\"}", 1);
            CompletableFuture<Void> stopped = CompletableFuture.runAsync(running.server::close);
            // That is longer than the closing handshake may take.
            assertThatThrownBy(() -> stopped.get(3, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
            assertThat(client.outcome().getCode()).isEqualTo(SUCCESS);
            client.listen();
            stopped.join();
        }
    }
}
