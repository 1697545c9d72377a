package dev.cardea.server;

import static dev.cardea.server.RawClient.script;
import static dev.cardea.server.RunningServer.ENDLESS;
import static dev.cardea.server.RunningServer.assertRefused;
import static dev.cardea.server.RunningServer.run;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.FORBIDDEN;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_EVALUATION;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_FAIL_STEP;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.SERVER_ERROR_TEMPORARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.driver.exception.ResponseException;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
    private static RunningServer running;

    @BeforeAll
    static void start() {
        running = new RunningServer();
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    @AfterEach
    void leavesNoSession() {
        running.awaitMetric("cardea_sessions", 0);
    }

    private static void inSession(Consumer<Client> work) {
        Client session = running.session();
        try {
            work.accept(session);
        } finally {
            session.close();
        }
    }

    @Test
    void keepsBoundAndAssignedVariablesToItself() {
        inSession(session -> {
            run(
                    session,
                    "x = g.V().has('name', who).next()",
                    RequestOptions.build().addParameter("who", "saturn"));

            assertThat(run(session, "g.V(x).in('father').values('name')")).containsExactly("jupiter");
            assertThat(run(session, "g.inject(who)")).containsExactly("saturn");
            inSession(other -> assertRefused(SERVER_ERROR_EVALUATION, () -> run(other, "g.V(x)")));
        });
    }

    @Test
    void aTransactionSpansRequestsAndResultsShowItsWrites() {
        inSession(session -> {
            run(session, "v = g.addV('spans').next()");
            run(session, "g.V(v).property('k', 1)");

            assertThat(((Vertex) run(session, "g.V(v)").get(0)).<Integer>value("k"))
                    .isOne();
            assertThat(running.stored("spans")).isZero();
            run(session, "g.tx().commit()");
            run(session, "g.addV('spans')");
        });
        assertThat(running.stored("spans")).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void remoteTransactionsCommitAndRollBack(boolean sharedConnections) {
        GraphTraversalSource g =
                RunningServer.g(running.cluster(options -> options.reuseConnectionsForSessions(sharedConnections))
                        .connect());
        String label = "remote" + sharedConnections;
        Transaction kept = g.tx();
        Transaction dropped = g.tx();
        GraphTraversalSource inKept = kept.begin();
        GraphTraversalSource inDropped = dropped.begin();

        inKept.addV(label).iterate();
        inDropped.addV(label).iterate();
        inKept.addV(label).iterate();
        assertThat(inKept.V().hasLabel(label).count().next()).isEqualTo(2);
        assertThat(running.stored(label)).isZero();
        kept.commit();
        dropped.rollback();

        assertThat(running.stored(label)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"g.V().fail()", ENDLESS})
    void aFailureRollsBackRestoresVariablesAndFailsTheCommit(String failing) {
        inSession(session -> {
            run(session, "x = 1; g.addV('half')");
            assertThatThrownBy(() -> run(
                            session,
                            "x = 2; y = 3; " + failing,
                            RequestOptions.build().timeout(200)))
                    .hasCauseInstanceOf(ResponseException.class);

            assertThat(run(session, "g.V().hasLabel('half').count()")).containsExactly(0L);
            assertThat(run(session, "x")).containsExactly(1);
            assertRefused(SERVER_ERROR_EVALUATION, () -> run(session, "y"));
            run(session, "g.addV('half')");
            assertRefused(SERVER_ERROR_EVALUATION, () -> run(session, "g.tx().commit()"))
                    .contains("an earlier request of it failed");
            run(session, "g.addV('whole'); g.tx().commit()");
        });
        assertThat(running.stored("half")).isZero();
        assertThat(running.stored("whole")).isPositive();
    }

    @Test
    void aMistypedReadOrARollbackLeavesTheSessionFitToCommit() {
        inSession(session -> {
            assertRefused(SERVER_ERROR_EVALUATION, () -> run(session, "g.V("));
            run(session, "g.addV('fit'); g.tx().commit()");
            assertRefused(SERVER_ERROR_FAIL_STEP, () -> run(session, "g.addV('fit').fail()"));
            run(session, "g.tx().rollback(); g.addV('fit'); g.tx().commit()");
        });
        assertThat(running.stored("fit")).isEqualTo(2);
    }

    @Test
    void aRemoteTransactionFailsEvenIfItsFirstStepWasRefused() {
        Transaction tx = running.g().tx();
        GraphTraversalSource g = tx.begin();

        assertRefused(
                FORBIDDEN,
                () -> g.addV("refused").map(Lambda.function("it.get()")).iterate());
        g.addV("refused").iterate();

        assertRefused(SERVER_ERROR_EVALUATION, tx::commit);
        tx.rollback();
        assertThat(running.stored("refused")).isZero();
    }

    @Test
    void aConflictIsRetryable() {
        long conflicts = running.metric("cardea_conflicts_total");
        inSession(session -> {
            String write = "g.V().has('name','pluto').property('age', 4001)";
            run(session, write);
            running.run("g.V().has('name','pluto').property('age', 4002)");

            assertRefused(SERVER_ERROR_TEMPORARY, () -> run(session, "g.tx().commit()"));
            run(session, write + "; g.tx().commit()");
        });
        assertThat(running.run("g.V().has('name','pluto').values('age')")).containsExactly(4001);
        assertThat(running.metric("cardea_conflicts_total")).isEqualTo(conflicts + 1);
    }

    @Test
    void commitsEachRequestWhenTheDriverAsks() {
        Client session = running.client().getCluster().connect("managed", true);

        run(session, "v = g.addV('managed').next()");
        assertRefused(SERVER_ERROR_FAIL_STEP, () -> run(session, "g.addV('managed').fail()"));
        run(session, "g.V(v).addV('managed')");

        assertThat(running.stored("managed")).isEqualTo(2);
        session.close();
    }

    @Test
    void belongsToItsConnectionAndIsRolledBackWithIt() throws Exception {
        try (RawClient second = new RawClient(running)) {
            try (RawClient first = new RawClient(running)) {
                first.call(script("g.addV('dropped')", "s"));
                for (String operation : List.of(Tokens.OPS_EVAL, Tokens.OPS_BYTECODE, Tokens.OPS_CLOSE)) {
                    assertThat(second.call(RequestMessage.build(operation)
                                            .processor("session")
                                            .addArg("session", "s"))
                                    .getCode())
                            .isEqualTo(FORBIDDEN);
                }
                first.send(script(ENDLESS, "s"));
            }
            running.awaitMetric("cardea_sessions", 0);
            running.awaitMetric("cardea_requests_in_progress", 0);

            // This is what a driver that has reconnected does.
            second.call(script("g.addV('dropped')", "s"));
            assertThat(second.call(script("g.tx().commit()", "s")).getMessage()).contains("its connection was lost");
        }
        assertThat(running.stored("dropped")).isZero();
    }

    @Test
    void anIdleSessionIsRolledBack() throws Exception {
        try (RunningServer impatient = new RunningServer("session-timeout=100");
                RawClient client = new RawClient(impatient)) {
            client.call(script("g.addV('idle')", "s"));
            impatient.awaitMetric("cardea_sessions", 0);

            assertThat(client.call(script("g.addV('idle'); g.tx().commit()", "s"))
                            .getMessage())
                    .contains("idle for 100 ms");
            assertThat(impatient.stored("idle")).isZero();
        }
    }

    @Test
    void aCommitFailsIfItsReadsLostTheirSnapshotUnseen() throws Exception {
        try (RunningServer impatient = new RunningServer("session-timeout=100");
                RawClient client = new RawClient(impatient)) {
            client.call(script("g.V().has('name','pluto').values('age')", "s"));
            impatient.awaitMetric("cardea_sessions", 0);
            assertThat(client.call(script("g.V().has('name','pluto').property('age', 4001); g.tx().commit()", "s"))
                            .getMessage())
                    .contains("not committed");
        }
    }
}
