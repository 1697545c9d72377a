package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaGraph;
import dev.cardea.store.Store;
import dev.cardea.testing.Await;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A graph whose rows come from the store's files, past its tree, while commits change them. */
class LargerThanTheCacheTest {
    private static final int ACCOUNTS = 30_000;
    private static final int GROUP = 10;

    @Test
    void everySnapshotAddsUpWhileAmountsMove(@TempDir Path folder) {
        try (CardeaGraph graph = Graphs.open(Graphs.with(
                Graphs.onDisk(folder),
                Map.of("cache.db-cache-size", "10000000", "storage.berkeleyje.ext.je.maxMemory", "4000000")))) {
            Store store = engineOf(graph).store();
            long before = store.cacheBytes();
            List<Object> ids = new ArrayList<>();
            for (int i = 1; i <= ACCOUNTS; i++) {
                ids.add(graph.addVertex("amount", 0, "note", "x".repeat(200)).id());
                if (i % 1000 == 0) {
                    graph.tx().commit();
                }
            }

            Await.until("the store has taken heap for the places of rows", () -> {
                assertThat(total(graph, List.of())).isZero();
                for (int i = 0; i < ACCOUNTS; i += 10 * GROUP) {
                    assertThat(total(graph, ids.subList(i, i + GROUP))).isZero();
                }
                return store.cacheBytes() > before + 10 * ACCOUNTS;
            });
            Graphs.inParallel(4, thread -> {
                Random random = new Random(thread);
                for (int round = 0; round < (Graphs.SOAK ? 2000 : 60); round++) {
                    for (int i = 0; i < 20; i++) {
                        int first = GROUP * random.nextInt(ACCOUNTS / GROUP);
                        assertThat(total(graph, ids.subList(first, first + GROUP)))
                                .isZero();
                    }
                    if (thread == 0) {
                        Graphs.write(graph, g -> moveAmounts(g, ids, random));
                    } else if (round % 20 == 0) {
                        assertThat(total(graph, List.of())).isZero();
                    }
                }
            });
            Graphs.assertSound(graph);
        }
    }

    /** Within groups, so that each group's sum stays 0. */
    private static void moveAmounts(GraphTraversalSource g, List<Object> ids, Random random) {
        for (int i = 0; i < 300; i++) {
            int first = GROUP * random.nextInt(ACCOUNTS / GROUP);
            for (int change : new int[] {-1 - i, 1 + i}) {
                Vertex account = g.V(ids.get(first + random.nextInt(GROUP))).next();
                account.property("amount", account.<Integer>value("amount") + change);
            }
        }
    }

    /** Of all the accounts if none is given. */
    private static long total(CardeaGraph graph, List<Object> ids) {
        return graph.transact(g -> g.V(ids.toArray()).values("amount").sum().next())
                .longValue();
    }
}
