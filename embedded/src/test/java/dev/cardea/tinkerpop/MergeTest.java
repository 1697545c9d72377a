package dev.cardea.tinkerpop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.schema.CardeaManagement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

class MergeTest extends OnDisk {
    @Test
    void aMergeFindsWhatEarlierRowsOfItsTraversalCreated() {
        List<Map<String, Object>> rows = Stream.of(1, 2, 1, 1L, 2.0)
                .map(n -> Map.<String, Object>of("n", n))
                .toList();
        g.inject(rows).unfold().mergeV().iterate();
        g.V().as("a")
                .V()
                .as("b")
                .V()
                .mergeE(Map.of(T.label, "to", Direction.OUT, Merge.outV, Direction.IN, Merge.inV))
                .option(Merge.outV, __.select("a"))
                .option(Merge.inV, __.select("b"))
                .iterate();

        atEachStage(() -> {
            assertThat(g.V().values("n").toList()).containsExactlyInAnyOrder(1, 2);
            assertThat(g.E().count().next()).isEqualTo(4);
        });
    }

    @Test
    void aMergeFindsALongIdByAnInteger() {
        for (int round = 0; round < 2; round++) {
            g.mergeV(Map.of(T.id, 1))
                    .option(Merge.onMatch, Map.of("matched", true))
                    .iterate();
            g.mergeE(Map.of(T.id, 1, T.label, "to", Direction.OUT, 1, Direction.IN, 1))
                    .option(Merge.onMatch, Map.of("matched", true))
                    .iterate();
            g.mergeE(Map.of(T.label, "other", Direction.OUT, 1, Direction.IN, "1"))
                    .option(Merge.onMatch, Map.of("matched", true))
                    .iterate();
            graph.tx().commit();
        }

        assertThat(g.V().values("matched").toList()).containsExactly(true);
        assertThat(g.E().valueMap().toList()).containsExactly(Map.of("matched", true), Map.of("matched", true));
    }

    @Test
    void racingMergesMakeOneVertexForEachIdOrUniqueKey() {
        try (CardeaManagement schema = graph.openManagement()) {
            schema.buildIndex("byKey", Vertex.class)
                    .addKey(schema.makePropertyKey("key")
                            .dataType(Integer.class)
                            .make())
                    .unique()
                    .buildCompositeIndex();
            schema.commit();
        }
        Runnable merging = () -> IntStream.range(0, 50).forEach(key -> {
            Vertex tug = graph.transact(
                    tx -> tx.mergeV(Map.of(T.label, "tug", "key", key)).next());
            assertThat(tug.label()).isEqualTo("tug");
            graph.transact(tx -> tx.mergeV(Map.of(T.id, "id" + key)).next());
        });
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(merging, work -> new Thread(work).start()))
                        .limit(4)
                        .toArray(CompletableFuture[]::new))
                .join();

        assertThat(g.V().count().next()).isEqualTo(100);
    }
}
