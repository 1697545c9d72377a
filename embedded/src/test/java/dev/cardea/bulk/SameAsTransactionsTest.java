package dev.cardea.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.bulk.Calls.Call;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.VertexLabel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SameAsTransactionsTest {
    static IntStream seeds() {
        return IntStream.range(0, Boolean.getBoolean("cardea.soak") ? 200 : 4);
    }

    /** The smallest heap sorts in spills of a few postings and keeps every table in a file. */
    @ParameterizedTest
    @MethodSource("seeds")
    void theSameCallsAreRefusedAndTheSameRowsStored(int seed) {
        Calls calls = new Calls(seed, seed % 2 == 0 ? 300 : 3000);
        try (CardeaGraph loaded = inMemory(seed % 3 == 0 ? 1 << 20 : 8 << 10);
                CardeaGraph expected = inMemory(1 << 30)) {
            Calls.declareSchema(loaded);
            Calls.declareSchema(expected);
            for (int count : new int[] {2000, 30, 1000}) {
                assertThat(compare(calls.next(count), loaded, expected)).contains("");
            }
        }
    }

    @Test
    void runsAndTablesOfManyPiecesAreTheSame() {
        try (CardeaGraph loaded = inMemory(1 << 20);
                CardeaGraph expected = inMemory(1 << 30)) {
            for (int round = 0; round < 2; round++) {
                List<Call> star = new ArrayList<>();
                for (int i = round; i < 17_000; i += 2 + round) {
                    star.add(new Calls.AddEdge("knows", "hub", "v" + i, List.of(T.id, round * 20_000L + i), true));
                }
                assertThat(compare(star, loaded, expected)).containsOnly("");
            }
        }
    }

    @Test
    void idsThatShareATermAcrossBlocksAreAllFound() {
        List<Call> twice = IntStream.range(0, 800)
                .<Call>mapToObj(i -> new Calls.AddVertex(List.of(T.id, "i".repeat(500) + i % 400), List.of()))
                .toList();
        try (CardeaGraph loaded = inMemory(1 << 20);
                CardeaGraph expected = inMemory(1 << 30)) {
            assertThat(compare(twice, loaded, expected))
                    .filteredOn(String::isEmpty)
                    .hasSize(400);
        }
    }

    @Test
    void aStrictSchemaRefusesTheSame() {
        Supplier<CardeaGraph> strict = () -> CardeaFactory.build()
                .set("storage.backend", "inmemory")
                .set("schema.default", "none")
                .set("schema.constraints", true)
                .open();
        try (CardeaGraph loaded = strict.get();
                CardeaGraph expected = strict.get()) {
            for (CardeaGraph graph : List.of(loaded, expected)) {
                try (CardeaManagement schema = graph.openManagement()) {
                    PropertyKey age = schema.makePropertyKey("age")
                            .dataType(Integer.class)
                            .make();
                    VertexLabel from = schema.addProperties(
                            schema.makeVertexLabel("label0").make(), age);
                    VertexLabel to = schema.makeVertexLabel("label1").make();
                    schema.addConnection(schema.makeEdgeLabel("MULTI").make(), from, to);
                    schema.commit();
                }
            }
            assertThat(compare(new Calls(1, 100).next(4000), loaded, expected))
                    .anyMatch(outcome -> outcome.contains("is not declared"))
                    .anyMatch(outcome -> outcome.contains("has not been given the key"))
                    .anyMatch(outcome -> outcome.contains("has not been given the connection"));
        }
    }

    private static List<String> compare(List<Call> calls, CardeaGraph loaded, CardeaGraph expected) {
        List<String> outcomes = Calls.outcomes(calls, call -> call.on(expected));
        expected.tx().commit();
        try (BulkLoad load = BulkLoad.into(loaded)) {
            assertIterableEquals(outcomes, Calls.outcomes(calls, call -> call.on(load)));
            load.commit(fraction -> assertThat(fraction).isBetween(0.0, 1.0));
        }
        assertIterableEquals(StoreContent.of(expected), StoreContent.of(loaded));
        assertThat(degrees(loaded)).isEqualTo(degrees(expected));
        assertThat(loaded.check().problems()).isEmpty();
        return outcomes;
    }

    /** Read through the cache, which the previous round has filled. */
    private static Map<Object, Object> degrees(CardeaGraph graph) {
        return graph.transact(
                g -> g.V().group().by(T.id).by(__.bothE().id().fold()).next());
    }

    private static CardeaGraph inMemory(long heap) {
        return CardeaFactory.build()
                .set("storage.backend", "inmemory")
                .set("tx.max-size", heap)
                .open();
    }
}
