package dev.cardea.differential;

import static dev.cardea.attribute.Text.textRegex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Rows;
import dev.cardea.engine.Engine;
import dev.cardea.layout.ElementRow;
import dev.cardea.query.Condition;
import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.SharedScan;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.testing.Await;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** When one thread of a scan on all cores fails or is interrupted, the others must not keep the caller waiting. */
class EndedScanTest {
    private static final int VERTICES = 30_000;
    private static final CardeaGraph GRAPH = CardeaFactory.open("inmemory");

    @BeforeAll
    static void load() {
        for (int i = 0; i < VERTICES; i++) {
            GRAPH.addVertex("note", "a".repeat(200));
        }
        GRAPH.tx().commit();
    }

    @AfterAll
    static void close() {
        GRAPH.close();
    }

    @Test
    void aReaderStopsAtTheEndOfItsStretch() {
        Engine engine = TestGraphs.engineOf(GRAPH);
        try (Snapshot snapshot = engine.timeline().acquire()) {
            SharedScan scan = engine.queries()
                    .run(new Draft(snapshot), GraphCentricQuery.of(Kind.VERTEX, Condition.always()))
                    .shared();
            Rows rows = scan.rows(new Draft(snapshot));
            assertThat(rows.next()).isNotNull();

            scan.abandon();

            List<ElementRow> rest = new ArrayList<>();
            rows.forEach(rest::add);
            assertThat(rest.size()).isBetween(1, VERTICES / 10);
        }
    }

    @Test
    void anInterruptEndsARegularExpressionOnEveryThread() {
        CompletableFuture<Throwable> outcome = new CompletableFuture<>();
        Traversal<?, ?> endless = GRAPH.traversal()
                .V()
                .has("note", textRegex(".*a".repeat(20) + "b"))
                .count();
        Thread caller = new Thread(() -> outcome.complete(catchThrowable(endless::next)));
        caller.setDaemon(true);
        caller.start();
        int threads = Math.min(2, Runtime.getRuntime().availableProcessors());
        Await.until("a second core is matching too", () -> threadsMatching() >= threads);

        caller.interrupt();

        Await.until("the query has ended", outcome::isDone);
        assertThat(outcome.join()).isInstanceOf(TraversalInterruptedException.class);
        assertThat(threadsMatching()).isZero();
    }

    private static long threadsMatching() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.stream(stack)
                        .anyMatch(frame -> frame.getClassName().equals("dev.cardea.attribute.Regex")))
                .count();
    }
}
