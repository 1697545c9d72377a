package dev.cardea.server;

import static dev.cardea.server.RunningServer.ENDLESS;
import static dev.cardea.server.RunningServer.assertRefused;
import static dev.cardea.server.RunningServer.run;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.PARTIAL_CONTENT;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_EVALUATION;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_FAIL_STEP;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_TEMPORARY;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_TIMEOUT;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.attribute.Geoshape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests without a session, through the Java driver. */
class RequestTest {
    private static RunningServer running;

    @BeforeAll
    static void start() {
        // Two threads, so that a request is sure to meet what an earlier one left on its thread.
        running = new RunningServer("threads=2");
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V2", "GRAPHSON_V3"})
    void answersBytecodeAndScriptsInEachFormat(Serializers format) {
        Client client = running.cluster(options -> options.serializer(format)).connect();
        GraphTraversalSource g = RunningServer.g(client);

        assertThat(g.V().has("name", "saturn")
                        .in("father")
                        .in("father")
                        .values("name")
                        .toList())
                .containsExactly("hercules");
        assertThat(g.V().has("age", P.gt(4_600)).order().by("age").toList())
                .extracting(god -> god.<String>value("name"))
                .containsExactly("jupiter", "saturn");
        assertThat(g.E().hasLabel("battled").toList())
                .extracting(battle -> battle.<String>value("place"))
                .hasSize(3)
                .allMatch(place -> place.startsWith("POINT"));
        assertThat(run(
                        client,
                        "g.V().has('name', who).values('age')",
                        RequestOptions.build().addParameter("who", "pluto")))
                .containsExactly(4000);
        g.addV(format.name()).iterate();
        assertThat(running.stored(format.name())).isOne();
    }

    @Test
    void answersTheDriverOverHttp() {
        Client client = running.cluster(options ->
                        options.channelizer(org.apache.tinkerpop.gremlin.driver.Channelizer.HttpChannelizer.class))
                .connect();

        assertThat(run(client, "g.V().has('name','saturn').values('age')")).containsExactly(10_000);
    }

    @Test
    void everyVertexArrivesThoughOneHoldsAShape() {
        running.graph.transact(
                g -> g.addV("city").property("at", Geoshape.point(37.97, 23.72)).next());

        assertThat(running.g().V().toList())
                .hasSize(running.graph.transact(g -> g.V().toList()).size())
                .filteredOn(vertex -> vertex.label().equals("city"))
                .extracting(city -> city.<String>value("at"))
                .containsExactly("POINT (23.72 37.97)");
    }

    @Test
    void keepsTheOrderOfEqualResultsAcrossBatches() {
        List<Integer> alternating = IntStream.range(0, 200).mapToObj(i -> i % 2).toList();

        assertThat(running.g().inject(alternating).<Integer>unfold().toList()).isEqualTo(alternating);
    }

    @Test
    void sendsElementsWithoutPropertiesWhenAsked() {
        assertThat(running.g()
                        .with("materializeProperties", "tokens")
                        .V()
                        .has("name", "saturn")
                        .next()
                        .keys())
                .isEmpty();
        assertThat(((Vertex) running.run("g.with('materializeProperties','tokens').V().has('name','saturn')")
                                .get(0))
                        .keys())
                .isEmpty();
    }

    @Test
    void runsEveryStatement() {
        assertThat(running.run("g.addV('statement'); g.addV('statement'); g.V().hasLabel('statement').count()"))
                .containsExactly(2L);
        assertThat(running.stored("statement")).isEqualTo(2);
    }

    @Test
    void returnsAnElementThatTheRequestRemoved() {
        Object id = running.g().addV("brief").property("k", 1).next().id();

        assertThat(running.g().V(id).sideEffect(__.drop()).next().id()).isEqualTo(id);
        assertThat(running.stored("brief")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"g.addV('half').iterate(); ", "g.addV('half'); g.tx().commit(); "})
    void commitsNothingOfARequestThatFailsOrTimesOut(String write) {
        assertRefused(SERVER_ERROR_FAIL_STEP, () -> running.run(write + "g.V().fail('no')"))
                .isEqualTo("no");
        assertRefused(
                SERVER_ERROR_TIMEOUT,
                () -> run(
                        running.client(),
                        write + ENDLESS + ".iterate()",
                        RequestOptions.build().timeout(100)));

        IntStream.range(0, 4).forEach(i -> running.run("g.addV('later')"));
        assertThat(running.stored("half")).isZero();
    }

    @Test
    void takesACommitAtTheEndButNoRollbackAfterIt() {
        running.run("g.addV('explicit'); g.tx().commit()");
        running.run("g.addV('explicit'); g.tx().rollback()");

        assertRefused(
                REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS,
                () -> running.run("g.addV('explicit'); g.tx().commit(); g.tx().rollback()"));
        assertThat(running.stored("explicit")).isOne();
    }

    @Test
    void hasCommittedWhenTheFirstOfManyResultsArrives() {
        running.g().inject(Collections.nCopies(2_000, 0)).unfold().addV("many").next();

        assertThat(running.stored("many")).isEqualTo(2_000);
    }

    @Test
    void obeysATimeoutInTheTraversal() {
        assertRefused(
                        SERVER_ERROR_TIMEOUT,
                        () -> running.g()
                                .with("evaluationTimeout", 50L)
                                .V()
                                .repeat(__.both())
                                .times(40)
                                .path()
                                .count()
                                .next())
                .contains("50 ms");
        assertRefused(
                        SERVER_ERROR_TIMEOUT,
                        () -> running.run(ENDLESS.replace("g.", "g.with('evaluationTimeout', 60).")))
                .contains("60 ms");
    }

    @Test
    void namesWhatIsWrongWithARequest() {
        assertRefused(SERVER_ERROR_EVALUATION, () -> running.run("g.V().nope()"))
                .startsWith("Syntax error at line 1");
        assertRefused(SERVER_ERROR_EVALUATION, () -> running.run("g.V().hasLabel('none').next()"))
                .contains("no next result");
        assertRefused(
                        REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS,
                        () -> run(running.client().alias("other"), "g.V()"))
                .contains("'other'");
        assertRefused(
                        REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS,
                        () -> run(running.client(), "1", RequestOptions.build().language("sparql")))
                .contains("sparql");
    }

    @Test
    void aConflictIsRetryableAndCommitsNothing() throws Exception {
        String write = "g.addV('loser'); g.V().has('name','neptune').property('age', 4501); ";
        try (RunningServer own = new RunningServer();
                RawClient client = new RawClient(own)) {
            client.send(RawClient.script(write + RunningServer.FLOOD));
            assertThat(client.receive().getStatus().getCode()).isEqualTo(PARTIAL_CONTENT);
            own.graph.transact(
                    g -> g.V().has("name", "neptune").property("age", 4502).next());
            assertThat(client.outcome().getCode()).isEqualTo(SERVER_ERROR_TEMPORARY);
            assertThat(own.stored("loser")).isZero();
            assertThat(client.call(RawClient.script(write + "1")).getCode()).isEqualTo(SUCCESS);
        }
    }

    @Test
    void takesOptionsFromTheTraversalAndNeverFromItsText() {
        String quoting = "g.with('materializeProperties','tokens').with('evaluationTimeout',99999999999999999999)";
        assertThat(((Vertex) running.run("g.addV('note').property('text', \"" + quoting + "\")")
                                .get(0))
                        .<String>value("text"))
                .isEqualTo(quoting);
        assertRefused(
                        SERVER_ERROR_TIMEOUT,
                        () -> running.run(
                                "t = 70; " + ENDLESS.replace("g.", "g.with('evaluationTimeout', t).") + ".next()"))
                .contains("70 ms");
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V2", "GRAPHSON_V3"})
    void valuesComeBackAsTheyWentInAndPlansCanBeSent(Serializers format) {
        Client client = running.cluster(options -> options.serializer(format)).connect();
        GraphTraversalSource g = RunningServer.g(client);
        OffsetDateTime time = OffsetDateTime.parse("2020-02-29T01:02:03.000000004+05:30");
        for (Object value : List.of(
                (byte) 1,
                (short) 2,
                3,
                Long.MIN_VALUE,
                0.1f,
                Double.NEGATIVE_INFINITY,
                BigInteger.TEN.pow(30),
                new BigDecimal("0.10000000000000000000001"),
                "😀\0",
                'c',
                true,
                new UUID(1, 2),
                Date.from(Instant.ofEpochMilli(5)),
                time,
                time.toInstant(),
                time.toZonedDateTime(),
                time.toLocalDateTime(),
                time.toLocalDate(),
                time.toLocalTime(),
                time.toOffsetTime(),
                Duration.ofNanos(6),
                Period.ofDays(7),
                ByteBuffer.wrap(new byte[] {8}),
                List.of(1, "a"),
                Map.of("k", List.of(2L)))) {
            Object id = g.addV("typed")
                    .property("value", value instanceof ByteBuffer bytes ? bytes.duplicate() : value)
                    .id()
                    .next();
            assertThat(g.V(id).values("value").toList()).containsExactly(value);
            assertThat(g.V(id).next().<Object>value("value")).isEqualTo(value);
        }
        assertThat(g.V().has("name", "saturn")
                        .in()
                        .out()
                        .dedup()
                        .profile()
                        .next()
                        .getMetrics())
                .isNotEmpty();
        assertThat(run(client, "g.V().has('name','saturn').out().explain()").toString())
                .contains("CardeaGraphStep");
    }

    @Test
    void sendsTypedShapesToEveryClientWhenSetTo() {
        try (RunningServer typed = new RunningServer("shapes=typed")) {
            assertThat(typed.post("g.E().values('place')").body()).contains("janusgraph:Geoshape");
        }
    }

    @Test
    void theExplorerShowsWhatARequestRemoved() {
        running.run("g.addV('gone').as('a').addV('gone').addE('link').from('a')");
        for (String gone : List.of("g.E().hasLabel('link')", "g.V().hasLabel('gone')")) {
            assertThat(running.postJson("/explorer/run", Map.of("gremlin", gone + ".sideEffect(drop())"))
                            .body())
                    .contains("\"wrote\":true");
        }
        assertThat(running.stored("gone")).isZero();
    }
}
