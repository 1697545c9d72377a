package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.ConflictException;
import dev.cardea.LimitException;
import dev.cardea.commit.Committer;
import dev.cardea.engine.Engine;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.Store;
import dev.cardea.testing.Await;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What is kept for open transactions, and what is forgotten once they end. */
class OldSnapshotsTest {
    private final CardeaGraph graph = Graphs.open(Map.of("storage.backend", "inmemory", "tx.undo-size", "50000"));

    @AfterEach
    void close() {
        graph.close();
    }

    @Test
    void aReadThatOutlastsItsTransactionHidesNoCommit() {
        Graphs.write(graph, g -> g.addV().iterate());
        Engine engine = engineOf(graph);
        Deque<Runnable> afterRead = new ArrayDeque<>();
        Store store = (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (self, method, arguments) -> {
                    Object result = method.invoke(engine.store(), arguments);
                    Optional.ofNullable(afterRead.poll()).ifPresent(Runnable::run);
                    return result;
                });
        Timeline timeline = new Timeline(store, engine.timeline().latest().head(), engine.catalog(), 1 << 20);
        timeline.resizeCache(1 << 20);
        Committer committer = new Committer(store, timeline, engine.mixedIndexes());
        Snapshot old = timeline.acquire();
        afterRead.add(() -> {
            old.close();
            committer.exclusively(draft -> draft.remove(draft.vertex(1)));
        });

        assertThatThrownBy(() -> old.vertex(1)).hasMessage("The transaction ended while it was being read");

        assertThat(timeline.latest().vertex(1).exists()).isFalse();
    }

    @Test
    void rewritingTheSameRowsExpiresNobodyWhileOthersComeAndGo() {
        Object id = graph.transact(g -> g.addV().property("n", 0).id().next());
        CardeaTransaction oldest = graph.newTransaction();
        Deque<CardeaTransaction> passing = new ArrayDeque<>();

        for (int n = 1; n <= 3000; n++) {
            set(id, n);
            passing.add(graph.newTransaction());
            if (n > 3) {
                CardeaTransaction reader = passing.remove();
                assertThat(reader.traversal().V(id).values("n").next()).isEqualTo(n - 3);
                reader.rollback();
            }
        }

        assertThat(oldest.traversal().V(id).values("n").next()).isEqualTo(0);
        oldest.traversal().V(id).property("n", -1).iterate();
        assertThatThrownBy(oldest::commit).isInstanceOf(ConflictException.class);
    }

    @Test
    void aClosedSnapshotIsFreedThoughAnOlderOneIsOpen() {
        Object id = graph.transact(g -> g.addV().property("n", 0).id().next());
        CardeaTransaction oldest = graph.newTransaction();
        set(id, 1);
        WeakReference<Snapshot> closed =
                new WeakReference<>(engineOf(graph).timeline().latest());
        set(id, 2);
        set(id, 3);

        Await.until("it is collected", () -> {
            System.gc();
            return closed.refersTo(null);
        });

        assertThat(oldest.traversal().V(id).values("n").next()).isEqualTo(0);
    }

    @Test
    void theRecordOfWritesCountsTowardsTheBudget() {
        Object id = graph.transact(g -> g.addV().property("n", 0).id().next());
        CardeaTransaction oldest = graph.newTransaction();

        for (int i = 0; i < 2000; i++) {
            String key = "key" + i;
            Graphs.write(
                    graph, g -> g.V(id).property(key, 1).properties(key).drop().iterate());
        }

        assertThatThrownBy(() -> oldest.traversal().V(id).values("n").next()).isInstanceOf(LimitException.class);
    }

    @Test
    void aCommitMeetsALabelThatHasBecomeStatic() {
        Object id = graph.transact(g -> g.addV("buoy").property("n", 0).id().next());
        CardeaTransaction changing = graph.newTransaction();
        changing.traversal().V(id).property("n", 1).iterate();
        CardeaTransaction adding = graph.newTransaction();
        adding.traversal()
                .addV("buoy")
                .property("n", 2)
                .addE("near")
                .to(__.V(id))
                .iterate();

        Graphs.change(
                graph, schema -> schema.makeVertexLabel("buoy").setStatic().make());

        assertThatThrownBy(changing::commit)
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("is static");
        adding.commit();
        assertThat(graph.traversal().V().values("n").toList()).containsExactlyInAnyOrder(0, 2);
    }

    private void set(Object id, int n) {
        Graphs.write(graph, g -> g.V(id).property("n", n).iterate());
    }
}
