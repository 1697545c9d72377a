package dev.cardea.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.ConflictException;
import dev.cardea.SchemaViolationException;
import dev.cardea.example.GraphOfTheGods;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DeclarationTest extends SchemaFixture {
    @Test
    void aDeclaredKeyConvertsOrRefuses() {
        change(m -> {
            m.makePropertyKey("n").dataType(Long.class).make();
            m.makePropertyKey("tags")
                    .dataType(String.class)
                    .cardinality(Cardinality.SET)
                    .make();
        });
        Vertex vertex = graph.addVertex("n", 7, "tags", "a", "tags", "b", "tags", "a");

        assertThat(g.V().valueMap().next()).isEqualTo(Map.of("n", List.of(7L), "tags", List.of("a", "b")));
        assertThatThrownBy(() -> vertex.property("n", 1.5)).isInstanceOf(SchemaViolationException.class);
    }

    @Test
    void nothingShowsBeforeCommitOrAfterRollback() {
        CardeaManagement first = graph.openManagement();
        byKey(first, Vertex.class, "k").buildCompositeIndex();
        first.makeVertexLabel("l").make();
        assertThat(first.containsGraphIndex("by_k")).isTrue();
        first.rollback();

        CardeaManagement second = graph.openManagement();
        assertThat(List.of(
                        second.containsGraphIndex("by_k"),
                        second.containsPropertyKey("k"),
                        second.containsVertexLabel("l"),
                        first.isOpen()))
                .containsOnly(false);
        assertThatThrownBy(first::commit).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void ofTwoChangesThatClashTheSecondFailsWhole() {
        CardeaManagement late = graph.openManagement();
        late.makeVertexLabel("other").make();
        late.makePropertyKey("k").dataType(Long.class).make();
        CardeaManagement apart = graph.openManagement();
        apart.makePropertyKey("apart").dataType(Long.class).make();
        change(m -> m.makePropertyKey("k").dataType(String.class).make());

        assertThatThrownBy(late::commit)
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("'k' is already declared");
        apart.commit();

        CardeaManagement after = graph.openManagement();
        assertThat(after.getRelationTypes(PropertyKey.class))
                .extracting(key -> key.name() + " " + key.dataType().getSimpleName())
                .containsExactly("apart Long", "k String");
        assertThat(after.getVertexLabels()).isEmpty();
    }

    static Stream<Arguments> contradictions() {
        return Stream.of(
                refusal(
                        m -> m.makePropertyKey("n").dataType(Integer.class).make(),
                        "The key 'n' takes Integer, but vertex b has the String two"),
                refusal(
                        m -> m.makePropertyKey("w").dataType(Double.class).make(),
                        "The key 'w' takes Double, but edge e has the Integer 1"),
                refusal(
                        m -> m.makePropertyKey("since").dataType(String.class).make(),
                        "The key 'since' takes String, but vertex a has the Integer 2009"),
                refusal(
                        m -> m.makePropertyKey("tags").dataType(String.class).make(),
                        "The key 'tags' is single, but vertex a has [x, x]"),
                refusal(
                        m -> m.makePropertyKey("tags")
                                .dataType(String.class)
                                .cardinality(Cardinality.SET)
                                .make(),
                        "The key 'tags' is set, but vertex a has [x, x]"),
                refusal(
                        m -> m.makeEdgeLabel("knows")
                                .multiplicity(Multiplicity.SIMPLE)
                                .make(),
                        "The edge label 'knows' is SIMPLE, and vertex a has another such edge to the same vertex"),
                refusal(
                        m -> m.makeEdgeLabel("knows")
                                .multiplicity(Multiplicity.ONE2MANY)
                                .make(),
                        "The edge label 'knows' is ONE2MANY, and vertex b has another such edge coming in"),
                refusal(m -> m.drop(m.getPropertyKey("since")), "The property key 'since' is still on vertex a"),
                refusal(m -> m.drop(m.getVertexLabel("person")), "The vertex label 'person' is still on vertex a"),
                refusal(m -> m.drop(m.getEdgeLabel("knows")), "The edge label 'knows' is still on edge e"),
                refusal(m -> m.changeName(m.getPropertyKey("n"), "w"), "The property key 'w' is still on edge e"));
    }

    private static Arguments refusal(Consumer<CardeaManagement> edit, String message) {
        return Arguments.of(message, edit);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("contradictions")
    void whatTheDataContradictsIsRefusedWithAnExample(String message, Consumer<CardeaManagement> edit) {
        Vertex a = graph.addVertex(T.id, "a", T.label, "person", "n", 1);
        Vertex b = graph.addVertex(T.id, "b", "n", "two");
        a.property(VertexProperty.Cardinality.list, "tags", "x", "since", 2009);
        a.property(VertexProperty.Cardinality.list, "tags", "x");
        a.addEdge("knows", b, T.id, "e", "w", 1);
        a.addEdge("knows", b);
        graph.tx().commit();
        String before = graph.openManagement().printSchema();

        assertThatThrownBy(() -> change(edit.andThen(
                        m -> m.makePropertyKey("fresh").dataType(Long.class).make())))
                .isInstanceOf(SchemaViolationException.class)
                .hasMessage("The data contradicts the new schema. " + message);
        assertThat(graph.openManagement().printSchema()).isEqualTo(before);
    }

    @Test
    void aTransactionFromBeforeADeclarationCannotBreakIt() {
        CardeaTransaction old = graph.newTransaction();
        old.addVertex("n", "text");

        change(m -> m.makePropertyKey("n").dataType(Long.class).make());

        assertThatThrownBy(old::commit).isInstanceOf(ConflictException.class).hasMessageContaining("takes Long");
    }

    /** The writer spoils the first vertex, which the check passes first, at a different moment in each round. */
    @Test
    void aDeclarationAndAWriterThatContradictsItNeverBothWin() throws Exception {
        List<String> keys =
                IntStream.range(0, 12).mapToObj(round -> "k" + round).toList();
        Vertex first = graph.addVertex();
        keys.forEach(key -> first.property(key, 1));
        IntStream.range(0, 40_000).forEach(i -> graph.addVertex());
        graph.tx().commit();
        for (String key : keys) {
            CardeaTransaction writer = graph.newTransaction();
            writer.vertices(first.id()).next().property(key, "text");
            CompletableFuture<Boolean> declared = CompletableFuture.supplyAsync(() -> succeeds(() ->
                    change(m -> m.makePropertyKey(key).dataType(Integer.class).make())));
            LockSupport.parkNanos(keys.indexOf(key) * 700_000L);

            assertThat(succeeds(writer::commit)).as(key).isNotEqualTo(declared.get());
        }
    }

    private static boolean succeeds(Runnable attempt) {
        try {
            attempt.run();
            return true;
        } catch (ConflictException | SchemaViolationException refused) {
            return false;
        }
    }

    @Test
    void aKeyIsDeclaredAnewByDroppingAndMakingIt() {
        change(m -> m.makePropertyKey("k").dataType(String.class).make());
        Vertex vertex = graph.addVertex("k", "a");

        change(m -> {
            m.drop(m.getPropertyKey("k"));
            m.makePropertyKey("k")
                    .dataType(String.class)
                    .cardinality(Cardinality.LIST)
                    .make();
        });
        vertex.property("k", "b");

        assertThat(g.V().values("k").toList()).containsExactly("a", "b");
    }

    @Test
    void aKeyThatAnIndexUsesCannotBeDropped() {
        change(m -> byKey(m, Vertex.class, "k").buildCompositeIndex());

        assertThatThrownBy(() -> change(m -> m.drop(m.getPropertyKey("k"))))
                .hasMessage("The index 'by_k' uses the property key 'k'; drop that index first");
        change(m -> List.of(m.getPropertyKey("k"), m.getGraphIndex("by_k")).forEach(m::drop));
        assertThat(graph.openManagement().containsPropertyKey("k")).isFalse();
    }

    @Test
    void renamesAndDropsReachDataAndIndexesAndSurviveAReopening(@TempDir Path folder) {
        try (CardeaGraph gods = CardeaFactory.open(folder.toString())) {
            GraphOfTheGods.load(gods);
            CardeaTransaction before = gods.newTransaction();
            change(gods, m -> {
                PropertyKey name = m.getPropertyKey("name");
                m.changeName(name, "swap");
                m.changeName(m.getPropertyKey("reason"), "name");
                m.changeName(name, "reason");
                m.changeName(m.getVertexLabel("god"), "deity");
                m.changeName(m.getEdgeLabel("battled"), "fought");
                m.changeName(m.getGraphIndex("name"), "by_reason");
                m.makeVertexLabel("unused").make();
            });
            change(gods, m -> m.drop(m.getVertexLabel("unused")));
            assertThat(before.traversal().V().has("god", "name", "pluto").hasNext())
                    .isTrue();
            before.addVertex("name", "juno");
            assertThatThrownBy(before::commit).isInstanceOf(ConflictException.class);
        }
        try (CardeaGraph gods = CardeaFactory.open(folder.toString())) {
            GraphTraversalSource reopened = gods.traversal();
            CardeaManagement m = gods.openManagement();

            assertThat(plan(reopened.V().has("reason", "pluto"))).contains("by_reason");
            assertThat(reopened.V()
                            .has("deity", "reason", "pluto")
                            .outE()
                            .values("name")
                            .toList())
                    .containsExactly("no fear of death");
            assertThat(reopened.V().has("name").hasNext()).isFalse();
            assertThat(gods.indexQuery("edges", "e.name:loves").edgeTotals()).isEqualTo(2);
            assertThat(m.containsRelationIndex(m.getEdgeLabel("fought"), "battlesByTime"))
                    .isTrue();
            assertThat(m.getVertexLabels())
                    .extracting(VertexLabel::name)
                    .containsExactly("deity", "demigod", "human", "location", "monster", "titan");
        }
    }

    @Test
    void constraintsHoldWhenTheSettingsAskForThem() {
        try (CardeaGraph strict = CardeaFactory.build()
                .set("storage.backend", "inmemory")
                .set("schema.default", "none")
                .set("schema.constraints", true)
                .open()) {
            change(strict, m -> {
                VertexLabel person = m.addProperties(
                        m.makeVertexLabel("person").make(),
                        m.makePropertyKey("name").dataType(String.class).make());
                m.addConnection(
                        m.makeEdgeLabel("visits").make(),
                        person,
                        m.makeVertexLabel("place").make());
            });
            Vertex person = strict.addVertex(T.label, "person", "name", "ann");
            Vertex place = strict.addVertex("place");
            Edge visit = person.addEdge("visits", place);

            assertThatThrownBy(() -> place.property("name", "x")).hasMessageContaining("addProperties");
            assertThatThrownBy(() -> visit.property("name", "x")).hasMessageContaining("addProperties");
            assertThatThrownBy(() -> place.addEdge("visits", person)).hasMessageContaining("addConnection");
            assertThatThrownBy(() -> strict.addVertex("robot")).hasMessageContaining("not declared");
        }
    }

    @Test
    void misuseAndWhatIsUnsupportedAreRefusedByName() {
        CardeaManagement m = graph.openManagement();
        PropertyKey key = m.getOrCreatePropertyKey("k");

        assertThatThrownBy(() -> m.setTTL(key, Duration.ofDays(1))).hasMessageContaining("TTL");
        assertThatThrownBy(() -> m.buildIndex("i", Vertex.class)
                        .addKey(key, Parameter.of(ParameterType.TEXT_ANALYZER.getName(), "english")))
                .hasMessageContaining("'text-analyzer' is not supported");
        assertThatThrownBy(() -> m.makePropertyKey("t").dataType(Thread.class))
                .hasMessageContaining("java.lang.Thread");
        assertThatThrownBy(() -> m.makePropertyKey("t").make()).hasMessageContaining("dataType()");
        assertThatThrownBy(() -> m.makePropertyKey("~t").dataType(Long.class).make())
                .hasMessageContaining("hidden");
        assertThatThrownBy(() -> m.buildIndex("i", Vertex.class).buildCompositeIndex())
                .hasMessageContaining("at least one key");
        assertThatThrownBy(() -> byKey(m, Vertex.class, "k").addKey(key).buildCompositeIndex())
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> byKey(m, Vertex.class, "k").unique().buildMixedIndex("search"))
                .hasMessageContaining("only a composite index can be unique");
        assertThatThrownBy(() -> byKey(m, Vertex.class, "k").buildMixedIndex("serach"))
                .hasMessageContaining("[search]");
        assertThatThrownBy(() -> byKey(m, Vertex.class, "k").indexOnly(m.getOrCreateEdgeLabel("e")))
                .hasMessageContaining("edge label 'e'");
        assertThat(m.getGraphIndexes(Element.class)).isEmpty();
    }
}
