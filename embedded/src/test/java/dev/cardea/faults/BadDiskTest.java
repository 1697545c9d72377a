package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterators;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.ConflictException;
import dev.cardea.StorageException;
import dev.cardea.store.FaultyStore;
import dev.cardea.store.WriteRefusedException;
import dev.cardea.testing.Await;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failures of the store at chosen moments. */
class BadDiskTest {
    private FaultyStore disk;
    private CardeaGraph graph;

    @BeforeEach
    void open(@TempDir Path folder) {
        disk = new FaultyStore(folder);
        graph = Graphs.open(Graphs.with(disk.settings(), Map.of("cache.db-cache-size", "1")));
        Graphs.write(
                graph,
                g -> g.addV()
                        .property(T.id, "a")
                        .property("tons", 0)
                        .addE("tows")
                        .to(__.addV())
                        .iterate());
    }

    @AfterEach
    void close() {
        graph.close();
        disk.close();
    }

    @Test
    void aFullDiskFailsTheCommitWhileReadsGoOnAndWritesResume() {
        disk.failNext(FaultyStore.Fault.WRITE_REFUSED);

        assertThatThrownBy(() -> Graphs.write(graph, g -> g.addV("new").iterate()))
                .isInstanceOf(WriteRefusedException.class)
                .hasMessageContaining("full");

        assertThat(Graphs.vertexCount(graph)).isEqualTo(2);
        Graphs.write(graph, g -> g.addV("new").iterate());
        graph.close();
        graph = Graphs.open(disk.settings());
        assertThat(graph.traversal().V().label().toList()).containsExactly("vertex", "vertex", "new");
    }

    @Test
    void aRowThatTheStoreShowsAndThenTakesBackIsNeverRead() throws Exception {
        Vertex a = graph.newTransaction().vertices("a").next();

        assertThat(readAcrossARefusal(() -> a.value("tons"))).isEqualTo(0);
        assertThat(readAcrossARefusal(() -> Iterators.size(a.edges(Direction.OUT))))
                .isEqualTo(1);
    }

    /** The read reaches the store while the batch is there, and comes back once the commit has failed. */
    private Object readAcrossARefusal(Callable<Object> read) throws Exception {
        CountDownLatch hasRead = new CountDownLatch(1);
        CountDownLatch hasFailed = new CountDownLatch(1);
        FutureTask<Object> result = new FutureTask<>(read);
        Thread reader = new Thread(result);
        disk.afterEachRead(() -> {
            if (Thread.currentThread() == reader) {
                hasRead.countDown();
                Uninterruptibles.awaitUninterruptibly(hasFailed);
            }
        });
        disk.duringEachRefusal(() -> {
            reader.start();
            Uninterruptibles.awaitUninterruptibly(hasRead);
        });
        disk.failNext(FaultyStore.Fault.WRITE_REFUSED);
        assertThatThrownBy(() -> Graphs.write(
                        graph, g -> g.V("a").property("tons", 1).addE("tows").iterate()))
                .isInstanceOf(WriteRefusedException.class);
        hasFailed.countDown();
        return result.get();
    }

    @Test
    void whicheverReadOfAGroupFailsItsMembersAreToldTheTruth() {
        AtomicInteger readsLeft = new AtomicInteger(-1);
        disk.afterEachRead(() -> {
            if (readsLeft.decrementAndGet() == 0) {
                throw new StorageException("The simulated disk failed during a read");
            }
        });
        for (int failingRead = 1; readsLeft.get() <= 0; failingRead++) {
            // The second takes the first's id, and so has to be taken out of the group again.
            String id = "v" + failingRead;
            List<CardeaTransaction> members = List.of(graph.newTransaction(), graph.newTransaction());
            members.get(0)
                    .traversal()
                    .V("a")
                    .property("tons", failingRead)
                    .addV()
                    .property(T.id, id)
                    .iterate();
            members.get(1).addVertex(T.id, id, T.label, "second");

            readsLeft.set(failingRead);
            List<Boolean> committed = commitAsOneGroup(members);
            int unused = readsLeft.getAndSet(-1);

            assertThat(graph.<Boolean>transact(g -> g.V(id).hasLabel("vertex").hasNext()))
                    .as("read %d", failingRead)
                    .isEqualTo(committed.get(0));
            assertThat(graph.<Boolean>transact(g -> g.V(id).hasLabel("second").hasNext()))
                    .as("read %d", failingRead)
                    .isEqualTo(committed.get(1));
            readsLeft.set(unused);
        }
        readsLeft.set(-1);
        Graphs.assertSound(graph);
    }

    private List<Boolean> commitAsOneGroup(List<CardeaTransaction> members) {
        List<Future<Boolean>> outcomes = new ArrayList<>();
        engineOf(graph).committer().exclusively(draft -> {
            for (CardeaTransaction member : members) {
                FutureTask<Boolean> outcome = new FutureTask<>(() -> commits(member));
                Thread thread = new Thread(outcome);
                thread.start();
                Await.until("the commit waits", () -> thread.getState() == Thread.State.WAITING);
                outcomes.add(outcome);
            }
        });
        return outcomes.stream().map(Futures::getUnchecked).toList();
    }

    private static boolean commits(CardeaTransaction transaction) {
        try {
            transaction.commit();
            return true;
        } catch (ConflictException | StorageException e) {
            return false;
        }
    }
}
