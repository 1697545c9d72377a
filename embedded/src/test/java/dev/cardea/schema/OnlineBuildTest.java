package dev.cardea.schema;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.CardeaException;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.catalog.IndexDef;
import dev.cardea.commit.Committer;
import dev.cardea.draft.Draft;
import dev.cardea.faults.Child;
import dev.cardea.store.FaultyStore;
import dev.cardea.testing.Await;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnlineBuildTest {
    private static final boolean SOAK = Boolean.getBoolean("cardea.soak");
    private static final String READY = "part of an index is stored";

    @TempDir
    Path folder;

    @Test
    void indexesBuiltWhileTwoThreadsWriteEqualAScan() {
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            Churn.populate(graph, 40_000);
            try (Churn churn = new Churn(graph, 40_000)) {
                churn.awaitCommit();
                SchemaFixture.change(graph, Churn::declare);
            }
            SchemaFixture.assertIndexesEqualScan(graph);
        }
    }

    @Test
    void aBuildThatIsKilledOnTheWayResumesAndEqualsAScan() throws Exception {
        int vertices = SOAK ? 500_000 : 30_000;
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            Churn.populate(graph, vertices);
        }
        // A small heap makes small batches, so that the build saves its place before it ends.
        try (Child child = new Child(
                List.of(SOAK ? "-Xmx256m" : "-Xmx48m", "-XX:+UseSerialGC"),
                Builder.class,
                folder.toString(),
                String.valueOf(vertices))) {
            List<String> output = new ArrayList<>();
            while (!output.contains(READY)) {
                String line = child.readLine();
                assertThat(line).as("the line after %s", output).isNotNull();
                output.add(line);
            }
        }

        try (CardeaGraph unfinished = CardeaFactory.build()
                .set("storage.backend", "berkeleyje")
                .set("storage.directory", folder)
                .set("storage.read-only", true)
                .open()) {
            assertThat(Churn.indexes(unfinished.openManagement()))
                    .extracting(Index::getIndexStatus)
                    .contains(SchemaStatus.INSTALLED);
        }
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            try (Churn unused = new Churn(graph, vertices)) {
                awaitAll(graph);
            }
            SchemaFixture.assertIndexesEqualScan(graph);
        }
    }

    /** Each round lets the build make one more commit than the last before the power fails. */
    @Test
    void aBuildSurvivesAPowerCutAtAnyCommit() throws InterruptedException {
        try (FaultyStore disk = new FaultyStore(folder)) {
            try (CardeaGraph graph = open(disk)) {
                Churn.populate(graph, 10_000);
                disk.failAfter(1, FaultyStore.Fault.SYNC_LOST);
                assertThatThrownBy(() -> SchemaFixture.change(graph, Churn::declare))
                        .hasMessageContaining("'by_code' is not built yet");
                disk.cutPower();
            }
            int syncs = 0;
            for (boolean whole = false; !whole; syncs++) {
                disk.failAfter(syncs, FaultyStore.Fault.SYNC_LOST);
                try (CardeaGraph graph = open(disk)) {
                    try {
                        awaitAll(graph);
                        SchemaFixture.assertIndexesEqualScan(graph);
                        whole = true;
                    } catch (CardeaException e) {
                        assertThat(e).hasMessageContaining("is not built yet");
                        disk.cutPower();
                    }
                }
            }
            assertThat(syncs).isGreaterThan(3);
        }
    }

    @Test
    void neitherAnInterruptNorClosingLosesABuild() throws InterruptedException {
        try (FaultyStore disk = new FaultyStore(folder)) {
            try (CardeaGraph graph = open(disk)) {
                Churn.populate(graph, 20_000);
            }
            // Opened again, so that the build has to read the store, where it is held.
            try (CardeaGraph graph = open(disk)) {
                AtomicBoolean interrupted = new AtomicBoolean();
                disk.afterEachRead(() -> {
                    if (Thread.currentThread().getName().equals("cardea-index-builder")) {
                        Await.until("the committing thread has been interrupted", interrupted::get);
                    }
                });
                CardeaManagement m = graph.openManagement();
                Churn.declare(m);

                assertThatThrownBy(() ->
                                m.commit(progress -> Thread.currentThread().interrupt()))
                        .hasMessageContaining("'by_code' goes on");
                assertThat(Thread.interrupted()).isTrue();
                interrupted.set(true);
            }
            try (CardeaGraph graph = open(disk)) {
                awaitAll(graph);
                SchemaFixture.assertIndexesEqualScan(graph);
            }
        }
    }

    private static CardeaGraph open(FaultyStore disk) {
        return CardeaFactory.open(new MapConfiguration(disk.settings()));
    }

    private static void awaitAll(CardeaGraph graph) throws InterruptedException {
        for (Index index : Churn.indexes(graph.openManagement())) {
            assertThat(index.awaitReady(Duration.ofMinutes(10)))
                    .as(index.name())
                    .isTrue();
        }
    }

    /** The process that is killed. */
    static final class Builder {
        private Builder() {}

        public static void main(String[] arguments) throws Exception {
            try (CardeaGraph graph = CardeaFactory.open(arguments[0]);
                    Churn unused = new Churn(graph, Integer.parseInt(arguments[1]))) {
                CardeaManagement m = graph.openManagement();
                Churn.declare(m);
                lookAfterEveryCommit(engineOf(graph).committer());
                m.commitWithoutWaiting();
                CardeaIndex last = m.getGraphIndex("by_n");
                Await.until("the build is over", () -> last.getIndexStatus() != SchemaStatus.INSTALLED);
            }
        }

        /** Returns once a look is in the committer's queue. Each queues the next, so the build cannot commit twice unseen. */
        private static void lookAfterEveryCommit(Committer committer) {
            Thread looker = new Thread(() -> committer.exclusively(latest -> {
                hangIfMidway(latest);
                lookAfterEveryCommit(committer);
            }));
            looker.setDaemon(true);
            looker.start();
            while (looker.isAlive() && looker.getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(100_000);
            }
        }

        /** Holds the committer, so that the build cannot end however slow the killer is. */
        private static void hangIfMidway(Draft latest) {
            if (latest.catalog().indexes().stream()
                    .anyMatch(
                            index -> index.state() instanceof IndexDef.Building building && building.filledTo() > 0)) {
                System.out.println(READY);
                Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(5));
            }
        }
    }
}
