package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaGraph;
import dev.cardea.StorageException;
import dev.cardea.store.FaultyStore;
import dev.cardea.store.WriteRefusedException;
import dev.cardea.testing.Await;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The isolation checker's transactions, on a disk that loses power, fails and fills up. */
class PowerLossTest {
    private static final Set<Class<? extends RuntimeException>> FAILURES =
            Set.of(StorageException.class, WriteRefusedException.class);

    private final SplittableRandom random = new SplittableRandom(6);
    private FaultyStore disk;
    private CardeaGraph graph;
    private Workload workload;

    @BeforeEach
    void start(@TempDir Path folder) {
        disk = new FaultyStore(folder);
        open();
        workload = new Workload(graph, 6, FAILURES);
    }

    @AfterEach
    void stop() {
        graph.close();
        disk.close();
    }

    @Test
    void acknowledgedCommitsOutliveAPowerCut() {
        for (int cut = 0; cut < (Graphs.SOAK ? 500 : 8); cut++) {
            long target = engineOf(graph).committer().commitCount() + 1 + random.nextInt(30);
            int surviving = random.nextInt(2);
            Graphs.inParallel(2, role -> {
                if (role == 0) {
                    workload.run(graph, Integer.MAX_VALUE);
                } else {
                    Await.until(
                            "enough is committed",
                            () -> engineOf(graph).committer().commitCount() >= target);
                    disk.cutPower(surviving);
                }
            });
            reopenAndVerify();
        }
        System.out.println(workload);
    }

    @ParameterizedTest
    @EnumSource(names = "WRITE_REFUSED", mode = EnumSource.Mode.EXCLUDE)
    void aFailedWriteOrSyncStopsWritesUntilTheGraphIsOpenedAgain(FaultyStore.Fault fault) {
        for (int i = 0; i < (Graphs.SOAK ? 50 : 2); i++) {
            disk.failAfter(random.nextInt(20), fault);
            workload.run(graph, Integer.MAX_VALUE);

            assertThatThrownBy(() -> Graphs.write(graph, g -> g.addV().iterate()))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("no writes until it is opened again");
            assertThat(graph.<Long>transact(
                            g -> g.V().hasLabel("hub").outE().inV().count().next()))
                    .isPositive();
            if (i % 2 == 0) {
                disk.cutPower(random.nextInt(2));
            }
            reopenAndVerify();
        }
    }

    @Test
    void writesThatAreRefusedLeaveNoTrace() {
        try (Background unused =
                new Background(Duration.ofMillis(10), round -> disk.failNext(FaultyStore.Fault.WRITE_REFUSED))) {
            workload.run(graph, Graphs.SOAK ? 20_000 : 400);
            workload.runUntilEndedBy(graph, WriteRefusedException.class, 1);
        }

        workload.verify(graph);
        Graphs.assertSound(graph);
    }

    @Test
    void theCheckerNoticesADiskThatDoesNotSync() {
        disk.ignoreSyncs();
        workload.run(graph, 50);
        disk.cutPower();

        assertThatThrownBy(this::reopenAndVerify)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("An acknowledged commit is missing");
    }

    private void open() {
        graph = Graphs.open(Graphs.with(disk.settings(), Graphs.TINY_CACHE));
    }

    private void reopenAndVerify() {
        graph.close();
        open();
        workload.verify(graph);
        Graphs.assertSound(graph);
    }
}
