package dev.cardea.server;

import static dev.cardea.server.RawClient.script;
import static dev.cardea.server.RunningServer.ENDLESS;
import static dev.cardea.server.RunningServer.TORRENT;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.PARTIAL_CONTENT;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_TIMEOUT;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SUCCESS;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.TOO_MANY_REQUESTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {

    @ParameterizedTest
    @ValueSource(longs = {0, -1, 1_000_000})
    void aClientCannotLiftTheTimeout(long asked) throws Exception {
        try (RunningServer running = new RunningServer("timeout=100");
                RawClient client = new RawClient(running)) {
            ResponseStatus status = client.call(script(ENDLESS).addArg(Tokens.ARGS_EVAL_TIMEOUT, asked));

            assertThat(status.getCode()).isEqualTo(SERVER_ERROR_TIMEOUT);
            assertThat(status.getMessage()).contains("100 ms");
            assertThat(running.post(ENDLESS).statusCode()).isEqualTo(504);
        }
    }

    @Test
    void refusesLargeRequestsAndResponses() throws Exception {
        String large = "g.inject('" + "x".repeat(3_000) + "')";
        try (RunningServer running =
                        new RunningServer("max-request-size=2000", "max-response-size=2000", "max-http-results=20");
                RawClient client = new RawClient(running)) {
            assertThat(running.post(large).statusCode()).isEqualTo(413);
            assertThat(running.post(TORRENT).body()).contains("more than 20 results");
            assertThat(running.post("g.addV('unsent'); g.V()").body()).contains("larger than 2000 bytes");
            assertThat(client.call(script("g.addV('unsent'); g.V().both().fold()"))
                            .getMessage())
                    .contains("larger than 2000 bytes");
            assertThat(running.stored("unsent")).isZero();

            // Far more than a socket holds, so the client is still sending when it is refused.
            client.send(script(large.repeat(5_000)));
            client.listen();
            assertThat(client.closeReason.get(60, TimeUnit.SECONDS))
                    .startsWith("1009 The request is larger than 2000 bytes");
        }
    }

    @Test
    void refusesLargeResponsesToTheExplorer() {
        try (RunningServer running = new RunningServer("max-response-size=2000")) {
            var large = running.postJson("/explorer/run", Map.of("gremlin", "g.addV('unsent'); g.V().both()"));

            assertThat(large.statusCode()).isEqualTo(500);
            assertThat(large.body()).contains("larger than 2000 bytes (server.max-response-size)");
            assertThat(running.stored("unsent")).isZero();
            assertThat(running.postJson("/explorer/run", Map.of("gremlin", "g.inject(1)"))
                            .statusCode())
                    .isEqualTo(200);
        }
    }

    @Test
    void refusesSessionsAndRequestsPastTheirLimitsUntilThereIsRoom() throws Exception {
        try (RunningServer running = new RunningServer("max-sessions=1", "max-queue=2", "threads=1");
                RawClient client = new RawClient(running)) {
            client.call(script("g.addV('queued')", "first"));
            assertThat(client.call(script("1", "second")).getMessage()).contains("server.max-sessions");
            running.awaitMetric("cardea_requests_in_progress", 0);

            try (RawClient busy = new RawClient(running)) {
                busy.send(script(ENDLESS));
                busy.send(script(ENDLESS));
                running.awaitMetric("cardea_requests_in_progress", 2);

                assertThat(client.call(script("g.addV('queued')", "first")).getCode())
                        .isEqualTo(TOO_MANY_REQUESTS);
                assertThat(running.post("1").statusCode()).isEqualTo(429);
            }
            running.awaitMetric("cardea_requests_in_progress", 0);
            assertThat(client.call(script("g.tx().commit()", "first")).getMessage())
                    .contains("not committed");
        }
    }

    @Test
    void turnsConnectionsAwayPastTheLimit() throws Exception {
        try (RunningServer running = new RunningServer("max-connections=1");
                RawClient only = new RawClient(running)) {
            assertThat(running.exchange("")).isEmpty();
            assertThat(only.call(script("1")).getCode()).isEqualTo(SUCCESS);
        }
    }

    @Test
    void aClientThatDoesNotReadHoldsUpOnlyItself() throws Exception {
        try (RunningServer running = new RunningServer("threads=2")) {
            try (RawClient slow = new RawClient(running)) {
                slow.send(script(TORRENT));
                slow.send(script(TORRENT));

                // The worker stops producing once the socket is full, and so buffers nothing.
                RunningServer.awaitHeldUp(1);
                assertThat(running.post("g.V().count()").statusCode()).isEqualTo(200);
                for (int batch = 0; batch < 30; batch++) {
                    assertThat(slow.receive().getStatus().getCode()).isEqualTo(PARTIAL_CONTENT);
                }
            }
            running.awaitMetric("cardea_requests_in_progress", 0);
        }
    }

    @Test
    void requestsThatWereSentAheadWaitWhileTheirClientDoesNotRead() throws Exception {
        int requests = 60;
        try (RunningServer running = new RunningServer("threads=2");
                RawClient slow = new RawClient(running)) {
            // Each has one result of 1 MB, and so one message.
            String large = "g.inject(0).repeat(constant('" + "x".repeat(100) + "')).emit().limit(10000).fold()";
            for (int i = 0; i < requests; i++) {
                slow.send(script(large));
            }
            RunningServer.awaitHeldUp(1);
            assertThat(running.metric("cardea_query_duration_seconds_count")).isLessThan(requests / 2);
            for (int i = 0; i < requests; i++) {
                assertThat(slow.outcome().getCode()).isEqualTo(SUCCESS);
            }
        }
    }

    @Test
    void aTimeoutEndsTheExplorersReadingOfOneResultThatRepeats() {
        try (RunningServer running = new RunningServer("timeout=1000")) {
            String bulked = "g.addV('bulk').V().repeat(both().barrier()).times(25)";
            assertThat(running.postJson("/explorer/run", Map.of("gremlin", bulked))
                            .statusCode())
                    .isEqualTo(504);
            running.awaitMetric("cardea_requests_in_progress", 0);
            assertThat(running.stored("bulk")).isZero();
        }
    }

    @Test
    void aClientThatNeverReadsIsDropped() throws Exception {
        byte[] ping = RawClient.frame(RawClient.PING, new byte[125]);
        try (RunningServer running = new RunningServer("timeout=1");
                Socket deaf = RawClient.bareSocket(running)) {
            CompletableFuture<Throwable> ending = CompletableFuture.supplyAsync(() -> catchThrowable(() -> {
                while (true) {
                    deaf.getOutputStream().write(ping);
                }
            }));
            assertThat(ending.get(RunningServer.PATIENCE_MILLIS, TimeUnit.MILLISECONDS))
                    .isInstanceOf(IOException.class);
        }
    }
}
