package dev.cardea.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.store.FaultyStore;
import dev.cardea.store.WriteRefusedException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scans whose rows the cache does not take, so that the transaction holds them a stretch at a time. */
class ScanPastTheCacheTest {
    private static final int SHIPS = 600;

    private FaultyStore disk;
    private CardeaGraph graph;

    @BeforeEach
    void open(@TempDir Path folder) {
        disk = new FaultyStore(folder);
        graph = Graphs.open(Graphs.with(disk.settings(), Map.of("cache.db-cache-size", "1")));
        for (int i = 0; i < SHIPS; i++) {
            Vertex ship = graph.addVertex("tons", 1);
            ship.addEdge("tows", ship, "tons", 1);
        }
        graph.tx().commit();
    }

    @AfterEach
    void close() {
        graph.close();
        disk.close();
    }

    @Test
    void takeFewVisitsToTheStoreThoughNothingIsCached() {
        assertFewVisits(graph.traversal());
    }

    @Test
    void takeFewVisitsInAnOldSnapshotThoughTheCacheHasRoom() {
        graph.close();
        graph = Graphs.open(disk.settings());
        try (CardeaTransaction old = graph.newTransaction()) {
            assertThat(old.traversal().V().count().next()).isEqualTo(SHIPS);
            Graphs.write(graph, ScanPastTheCacheTest::changeAll);
            assertFewVisits(old.traversal());
        }
    }

    private void assertFewVisits(GraphTraversalSource g) {
        AtomicInteger reads = new AtomicInteger();
        disk.afterEachRead(reads::incrementAndGet);
        assertThat(totals(g)).containsOnly((long) SHIPS);
        assertThat(reads.get()).isLessThan(SHIPS / 4);
    }

    @Test
    void ofManyTimesTheCacheStayOutOfItThoughOneFollowsAnother() {
        List<Object> ids = IntStream.range(0, 30_000)
                .mapToObj(i -> graph.addVertex("note", "x".repeat(80)).id())
                .toList();
        graph.tx().commit();
        graph.close();
        graph = Graphs.open(Graphs.with(disk.settings(), Map.of("cache.db-cache-size", "1000000")));
        try (CardeaTransaction one = graph.newTransaction();
                CardeaTransaction other = graph.newTransaction()) {
            Iterator<Vertex> inStep = other.vertices();
            one.vertices().forEachRemaining(vertex -> assertThat(inStep.next()).isEqualTo(vertex));
        }

        AtomicInteger reads = new AtomicInteger();
        disk.afterEachRead(reads::incrementAndGet);
        for (int i = 29_000; i < 29_500; i += 10) {
            assertThat(graph.vertices(ids.get(i))).hasNext();
        }
        assertThat(reads.get()).isEqualTo(50);
    }

    @Test
    void seeTheirOwnSnapshotWhateverIsCommittedLater() {
        try (CardeaTransaction old = graph.newTransaction()) {
            assertThat(old.traversal().V().count().next()).isEqualTo(SHIPS);
            Graphs.write(graph, ScanPastTheCacheTest::changeAll);
            Graphs.write(graph, g -> g.V().range(100, 300).drop().iterate());

            assertThat(totals(old.traversal())).containsOnly((long) SHIPS);
        }
        assertThat(totals(graph.traversal())).containsOnly(2L * (SHIPS - 200));
    }

    @Test
    void seeWhatTheirTransactionHasChangedSinceItLastScanned() {
        assertThat(totals(graph.traversal())).containsOnly((long) SHIPS);
        changeAll(graph.traversal());
        assertThat(totals(graph.traversal())).containsOnly(2L * SHIPS);
    }

    @Test
    void neverSeeRowsThatTheStoreShowsAndThenTakesBack() throws Exception {
        for (int slowRead = 1; slowRead <= 12; slowRead++) {
            AtomicInteger readsLeft = new AtomicInteger(slowRead);
            CountDownLatch hasRead = new CountDownLatch(1);
            CountDownLatch hasFailed = new CountDownLatch(1);
            FutureTask<List<Long>> totals = new FutureTask<>(() -> graph.transact(ScanPastTheCacheTest::totals));
            Thread reader = new Thread(totals);
            disk.afterEachRead(() -> {
                if (Thread.currentThread() == reader && readsLeft.decrementAndGet() == 0) {
                    hasRead.countDown();
                    Uninterruptibles.awaitUninterruptibly(hasFailed);
                }
            });
            disk.duringEachRefusal(() -> {
                reader.start();
                Uninterruptibles.awaitUninterruptibly(hasRead);
            });
            disk.failNext(FaultyStore.Fault.WRITE_REFUSED);
            assertThatThrownBy(() -> Graphs.write(graph, ScanPastTheCacheTest::changeAll))
                    .isInstanceOf(WriteRefusedException.class);
            hasFailed.countDown();

            assertThat(totals.get()).containsOnly((long) SHIPS);
        }
    }

    private static void changeAll(GraphTraversalSource g) {
        g.V().property("tons", 2).addE("tows").property("tons", 1).iterate();
    }

    /** Rows, degrees, edges and rows through handles. */
    private static List<Long> totals(GraphTraversalSource g) {
        return List.of(
                g.V().values("tons").sum().next().longValue(),
                g.V().map(__.outE("tows").count()).sum().next().longValue(),
                g.E().values("tons").sum().next().longValue(),
                g.V().toStream().mapToLong(ship -> ship.<Integer>value("tons")).sum());
    }
}
