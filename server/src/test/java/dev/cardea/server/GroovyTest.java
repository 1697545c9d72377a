package dev.cardea.server;

import static dev.cardea.server.RunningServer.assertRefused;
import static dev.cardea.server.RunningServer.run;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.FORBIDDEN;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_EVALUATION;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class GroovyTest {
    private static RunningServer running;
    private static Cluster writer;

    @BeforeAll
    static void start() {
        running = new RunningServer(ObjectArrays.concat(UsersTest.USERS, "groovy=true"));
        writer = running.cluster(options -> options.credentials("ann", "pässword:1"));
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    @Test
    void runsAJanusGraphUsersSchemaScriptLineByLine() {
        Client session = writer.connect("schema");
        """
        graph.tx().rollback()
        mgmt = graph.openManagement()
        nick = mgmt.makePropertyKey('nick').dataType(String.class).cardinality(Cardinality.SET).make()
        mgmt.makeEdgeLabel('rules').multiplicity(MANY2ONE).make()
        mgmt.buildIndex('byNick', Vertex.class).addKey(nick, Mapping.TEXT.asParameter()).buildMixedIndex('search')
        mgmt.commit()
        ManagementSystem.awaitGraphIndexStatus(graph, 'byNick').status(SchemaStatus.ENABLED).call()
        v = graph.addVertex(T.label, 'god', 'nick', 'old thunderer', 'place', Geoshape.point(1, 2))
        v.property(VertexProperty.Cardinality.set, 'nick', 'jove')
        graph.tx().commit()
        """.lines().forEach(line -> run(session, line));

        assertThat(
                        run(
                                session,
                                "g.V().has('nick', textContains('thunderer')).values('nick').toList().collect { \"${it.size()}\" }"))
                .containsExactlyInAnyOrder("13", "4");
        assertThat(run(session, "g.V().has('place', geoWithin(Geoshape.circle(1, 2, 5))).next() == v"))
                .containsExactly(true);
        assertRefused(SERVER_ERROR_EVALUATION, () -> run(session, "v = 1; nothing"))
                .contains("No such property: nothing");
        assertThat(run(session, "v.label()")).containsExactly("god");
    }

    @Test
    void runsLambdas() {
        assertThat(RunningServer.g(writer.connect())
                        .V()
                        .hasLabel("titan")
                        .map(Lambda.function("it.get().value('name').size()"))
                        .toList())
                .containsExactly(6);
    }

    @Test
    void aTimeoutEndsALoopAndCommitsNothing() {
        Client client = writer.connect();
        assertThat(run(client, "1 + 1")).containsExactly(2);

        assertRefused(
                SERVER_ERROR_TIMEOUT,
                () -> run(
                        client,
                        "graph.addVertex('loop'); graph.tx().commit(); while (true) {}",
                        RequestOptions.build().timeout(1_000)));

        RunningServer.await(
                "the loop to end",
                () -> running.get("/metrics", UsersTest.basic("bob:hunter2"))
                        .body()
                        .contains("cardea_requests_in_progress 0"));
        assertThat(running.stored("loop")).isZero();
    }

    @Test
    void obeysATimeoutInAScript() {
        assertRefused(
                        SERVER_ERROR_TIMEOUT,
                        () -> run(
                                writer.connect(),
                                RunningServer.ENDLESS.replace("g.", "g.with('evaluationTimeout', 6 * 10).")
                                        + ".next()"))
                .contains("60 ms");
    }

    @Test
    void aReaderNeverGetsGroovy() {
        Client reader = running.cluster(options -> options.credentials("bob", "hunter2"))
                .connect();

        assertThat(run(reader, "g.V().hasLabel('titan').count()")).containsExactly(1L);
        assertRefused(SERVER_ERROR_EVALUATION, () -> run(reader, "graph.newTransaction()"))
                .startsWith("Syntax error");
        assertRefused(
                FORBIDDEN,
                () -> RunningServer.g(reader).V().map(Lambda.function("1")).toList());
    }

    @Test
    void aScriptLeavesNoListenerForOthersRequests() {
        try (RunningServer single = new RunningServer("groovy=true", "threads=1")) {
            single.post("graph.tx().addTransactionListener { throw new IllegalStateException('stale') }; 1");
            assertThat(single.post("g.addV('next').count()").body()).contains("\"code\":200");
        }
    }
}
