package dev.cardea.tinkerpop;

import static dev.cardea.tinkerpop.RandomValues.describe;
import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.list;
import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.set;
import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.single;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesTest extends OnDisk {
    private static final List<Object> EXTREMES = List.of(
            Instant.MAX,
            OffsetDateTime.MIN,
            LocalDate.MIN,
            LocalDateTime.MAX,
            new Date(Long.MIN_VALUE),
            Duration.ofSeconds(Long.MIN_VALUE, 1),
            Period.ofYears(Integer.MAX_VALUE),
            new BigDecimal("1e-2000000000"));

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyValueComesBackWithItsTypeFromEveryPlaceThatHoldsOne(long seed) {
        List<Object> values = ImmutableList.copyOf(Iterables.concat(EXTREMES, new RandomValues(seed).ofEachType(8)));
        for (int i = 0; i < values.size(); i++) {
            Vertex vertex = graph.addVertex(T.id, i);
            vertex.property("value", values.get(i), "meta", values.get(i));
            vertex.addEdge("to", vertex, "value", values.get(i));
            graph.variables().set("v" + i, values.get(i));
        }

        atEachStage(() -> {
            for (int i = 0; i < values.size(); i++) {
                assertThat(Stream.of(
                                        g.V(i).values("value").next(),
                                        g.V(i).next().value("value"),
                                        g.V(i).valueMap()
                                                .<List<?>>select("value")
                                                .next()
                                                .get(0),
                                        g.V(i).properties().values("meta").next(),
                                        g.V(i).outE().values("value").next(),
                                        g.V(i).inE().values("value").next(),
                                        graph.variables().get("v" + i).orElseThrow())
                                .map(RandomValues::describe))
                        .containsOnly(describe(values.get(i)));
            }
        });
    }

    @Test
    void changingAValueAfterWritingOrReadingItChangesNothingStored() {
        List<Integer> given = new ArrayList<>(List.of(1));
        Vertex vertex = graph.addVertex("numbers", given);
        given.add(2);
        vertex.<List<Integer>>value("numbers").add(3);

        atEachStage(() -> assertThat(g.V().values("numbers").next()).isEqualTo(List.of(1)));
    }

    @Test
    void eachWriteToAnUndeclaredKeyHasItsOwnCardinality() {
        g.addV()
                .property(list, "a", 1)
                .property(list, "a", 1)
                .property(set, "a", 1)
                .property(set, "a", 1L)
                .iterate();
        g.V().property(list, "b", 1)
                .property(list, "b", 2)
                .property("b", 3)
                .property(list, "b", "four")
                .iterate();

        atEachStage(() -> {
            assertThat(g.V().values("a").toList()).containsExactly(1, 1, 1L);
            assertThat(g.V().values("b").toList()).containsExactly(3, "four");
        });
    }

    @Test
    void nullRemovesUnderSingleAndAddsNothingOtherwise() {
        Vertex vertex = graph.addVertex("a", 1, "a", 2, "b", 1, "c", null);
        vertex.addEdge("to", vertex, "a", 1).property("a", null);
        vertex.property(single, "a", null);
        vertex.property(list, "b", null);

        atEachStage(() -> {
            assertThat(g.V().valueMap().next()).containsOnly(entry("b", List.of(1)));
            assertThat(g.E().properties().toList()).isEmpty();
        });
    }

    @Test
    void metaPropertiesBelongToOneValueOfAKey() {
        Vertex vertex = graph.addVertex();
        VertexProperty<String> rome = vertex.property(list, "home", "Rome", "from", 1, "to", 2);
        vertex.property(list, "home", "Ostia", "from", 2);
        graph.tx().commit();
        rome.property("from", 0);
        rome.property("to").remove();
        vertex.property(set, "home", "Ostia", "to", 3);

        atEachStage(() -> assertThat(g.V().properties("home").valueMap().toList())
                .containsExactly(Map.of("from", 0), Map.of("from", 2, "to", 3)));
    }

    @Test
    void variablesStandOutsideTransactions() {
        graph.variables().set("kept", 1);
        graph.variables().set("kept", 2);
        graph.variables().set("kept too", 3);
        graph.variables().set("removed", 4);
        graph.variables().remove("removed");
        graph.tx().rollback();

        atEachStage(() -> assertThat(graph.variables().asMap()).isEqualTo(Map.of("kept", 2, "kept too", 3)));
    }
}
