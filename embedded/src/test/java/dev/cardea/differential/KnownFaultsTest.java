package dev.cardea.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ObjectArrays;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Text;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.PropertyKey;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Wrong answers that graph databases have given. Each runs with no index, with composite indexes and with a mixed index on
 * each backend, before and after its commit, and once the search backend has caught up.
 */
class KnownFaultsTest {
    private static final Instant EARLY = Instant.parse("1500-01-01T00:00:00Z");
    private static final Instant NOW = Instant.parse("2020-01-01T00:00:00Z");
    private static final Instant LATE = Instant.parse("9999-01-01T00:00:00Z");
    private static final Map<String, Class<?>> KEYS = ImmutableMap.<String, Class<?>>builder()
            .put("hue", String.class)
            .put("size", Integer.class)
            .put("code", String.class)
            .put("tons", Integer.class)
            .put("fleet", String.class)
            .put("state", String.class)
            .put("kind", String.class)
            .put("crew", Integer.class)
            .put("x", Integer.class)
            .put("afloat", Boolean.class)
            .put("note", String.class)
            .put("title", String.class)
            .put("s", String.class)
            .put("spot", Geoshape.class)
            .put("built", Instant.class)
            .buildOrThrow();
    private static final Set<String> LIST_KEYS = Set.of("crew", "x");
    private static final Map<Indexes, CardeaGraph> GRAPHS = new EnumMap<>(Indexes.class);

    enum Indexes {
        NONE,
        COMPOSITE,
        LUCENE,
        ELASTICSEARCH
    }

    /** Data, and the answers that it must give. Vertices are told by the key {@code name}, which has no index. */
    private record Case(String name, Consumer<Graph> data, Consumer<GraphTraversalSource> answers) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static Stream<Case> folding() {
        return Stream.of(
                new Case(
                        "two or() steps",
                        vertices(
                                of("a", "hue", "red", "size", 1),
                                of("b", "hue", "red", "size", 9),
                                of("c", "hue", "grey", "size", 2)),
                        g -> names(
                                g.V().or(__.has("hue", "red"), __.has("hue", "blue"))
                                        .or(__.has("size", 1), __.has("size", 2)),
                                "a")),
                new Case(
                        "a labelled or() with one branch unindexed",
                        vertices(of("a", "code", "K1"), of("b", "draught", 70)),
                        g -> names(
                                g.V().or(__.has("code", "K1"), __.has("draught", 70))
                                        .as("s")
                                        .select("s"),
                                "a",
                                "b")),
                new Case(
                        "ids, order and limit",
                        vertices(of("a", "tons", 9), of("b", "tons", 2), of("c", "tons", 5)),
                        g -> assertThat(g.V().hasId(g.V().id().toList())
                                        .order()
                                        .by("tons")
                                        .limit(2)
                                        .values("tons")
                                        .toList())
                                .containsExactly(2, 5)),
                new Case(
                        "a limit over two indexes",
                        graph -> {
                            IntStream.range(0, 40).forEach(i -> graph.addVertex("fleet", "north", "state", "idle"));
                            graph.addVertex(of("z", "fleet", "north", "state", "sunk"));
                        },
                        g -> names(
                                g.V().has("fleet", "north").has("state", "sunk").limit(1), "z")),
                new Case(
                        "counts of ranges",
                        graph -> IntStream.range(0, 7).forEach(i -> graph.addVertex("hue", "red")),
                        g -> {
                            assertThat(g.V().has("hue", "red").limit(3).count().next())
                                    .isEqualTo(3);
                            assertThat(g.V().has("hue", "red").skip(1).count().next())
                                    .isEqualTo(6);
                            assertThat(g.V().has("hue", "red")
                                            .range(1, 3)
                                            .count()
                                            .next())
                                    .isEqualTo(2);
                        }),
                new Case("an order by a key that one lacks", vertices(of("a", "tons", 4), of("b")), g -> {
                    names(g.V().order().by("tons"), "a");
                    names(g.V(g.V().id().toList()).order().by("tons"), "a");
                }),
                new Case(
                        "the greatest of nothing",
                        vertices(of("a", "tons", 4)),
                        g -> assertThat(g.V().has("tons", P.gt(99))
                                        .values("tons")
                                        .max()
                                        .toList())
                                .isEmpty()),
                new Case(
                        "a long within() on a list key",
                        graph -> IntStream.range(0, 25).forEach(i -> graph.addVertex("kind", "barge", "crew", i)),
                        g -> assertThat(g.V().has("kind", "barge")
                                        .has(
                                                "crew",
                                                P.within(IntStream.range(0, 25)
                                                        .boxed()
                                                        .toList()))
                                        .count()
                                        .next())
                                .isEqualTo(25)),
                new Case("two tests of several values", vertices(of("a", "x", 1, "x", 10)), g -> {
                    names(g.V().has("x", P.gt(5)).has("x", P.lt(5)), "a");
                    names(g.V().has("x", P.gt(5).and(P.lt(5))));
                }),
                new Case(
                        "the negation of an empty range",
                        vertices(of("a", "tons", 5), of("b", "tons", 30), of("c", "tons", 90), of("d")),
                        g -> names(g.V().has("tons", P.not(P.between(50, 10))), "a", "b", "c")),
                new Case(
                        "two label tests",
                        vertices(of("a", T.label, "tug", "tons", 3), of("b", T.label, "ferry", "tons", 3)),
                        g -> assertThat(g.V().has("tug", "tons", P.lt(5))
                                        .hasLabel("tug", "ferry")
                                        .count()
                                        .next())
                                .isEqualTo(1)),
                new Case(
                        "a count of committed and uncommitted",
                        graph -> {
                            graph.addVertex("hue", "red");
                            graph.tx().commit();
                            graph.addVertex("hue", "red");
                        },
                        g -> assertThat(g.V().has("hue", "red").count().next()).isEqualTo(2)),
                new Case(
                        "an empty within() on edge labels and counts",
                        graph -> graph.addVertex(of("a")).addEdge("tows", graph.addVertex(of("b"))),
                        g -> {
                            names(g.V().outE().hasLabel(P.within(List.of())).inV());
                            names(g.V().where(__.out().count().is(P.without(List.of()))), "a", "b");
                        }));
    }

    private static Stream<Case> indexAgainstScan() {
        return Stream.of(
                new Case(
                        "negations and a missing key",
                        vertices(of("a"), of("b", "hue", "red"), of("c", "hue", "blue")),
                        g -> {
                            names(g.V().has("hue", P.neq("red")), "c");
                            names(g.V().has("hue", P.without("red")), "c");
                        }),
                new Case("operands of other types", vertices(of("a", "tons", 60)), g -> {
                    names(g.V().has("tons", "60"));
                    Stream.of(60L, 60.0, P.gt(59.5), P.lt(3000000000L))
                            .forEach(operand -> names(g.V().has("tons", operand), "a"));
                }),
                new Case(
                        "a boolean against text",
                        vertices(of("a", "afloat", true), of("b", "afloat", false)),
                        g -> names(g.V().has("afloat", P.neq("false")), "a", "b")),
                new Case(
                        "words joined by marks",
                        vertices(of("a", "note", "see dock.example or dry-dock")),
                        g -> Stream.of("dock.example", "dry-dock", "example", "DOCK")
                                .forEach(query -> names(g.V().has("note", Text.textContains(query)), "a"))),
                new Case("one-letter words", vertices(of("a", "note", "vitamin C")), g -> {
                    names(g.V().has("note", Text.textContains("c")), "a");
                    names(g.V().has("note", Text.textContains("vitamin d")));
                }),
                new Case(
                        "Chinese text",
                        graph -> graph.addVertex(of("b"))
                                .addEdge("near", graph.addVertex(of("a", T.label, "port", "title", "北方海港管理局"))),
                        g -> Stream.of(g.V(), g.V().hasLabel("port"), g.V().out())
                                .forEach(start -> names(start.has("title", Text.textContains("海港")), "a"))),
                new Case(
                        "prefixes of several words",
                        vertices(of("a", "note", "northern harbour")),
                        g -> names(g.V().has("note", Text.textContainsPrefix("nor har")), "a")),
                new Case(
                        "fuzzy words",
                        vertices(of("a", "note", "pilot-boat")),
                        g -> Stream.of("pilot-boat", "pilto")
                                .forEach(query -> names(g.V().has("note", Text.textContainsFuzzy(query)), "a"))),
                new Case(
                        "Java's regular expressions",
                        vertices(of("a", "s", "x")),
                        g -> Stream.of("\\w", "^x$")
                                .forEach(pattern -> names(g.V().has("s", Text.textRegex(pattern)), "a"))),
                new Case(
                        "a shape on an edge",
                        graph -> graph.addVertex()
                                .addEdge("met", graph.addVertex(), of("e", "spot", Geoshape.point(54, 10))),
                        g -> names(g.E().has("spot", Geo.geoWithin(Geoshape.circle(54, 10, 20))), "e")),
                new Case(
                        "the antimeridian and a pole",
                        vertices(
                                of("a", "spot", Geoshape.point(0, 179.9)),
                                of("b", "spot", Geoshape.point(0, -179.9)),
                                of("c", "spot", Geoshape.point(89.9, 0)),
                                of("d", "spot", Geoshape.point(89.9, 180))),
                        g -> {
                            names(g.V().has("spot", Geo.geoWithin(Geoshape.circle(0, 179.9, 50))), "a", "b");
                            names(g.V().has("spot", Geo.geoWithin(Geoshape.circle(89.9, 0, 50))), "c", "d");
                        }),
                new Case(
                        "far and close dates",
                        vertices(
                                of("d", "built", LATE),
                                of("c", "built", NOW.plusNanos(1000)),
                                of("b", "built", NOW),
                                of("a", "built", EARLY)),
                        g -> {
                            names(g.V().has("built", P.gt(NOW)), "c", "d");
                            names(g.V().has("built", P.between(EARLY, NOW.plusNanos(1000))), "a", "b");
                            assertThat(g.V().order()
                                            .by("built")
                                            .limit(4)
                                            .values("name")
                                            .toList())
                                    .containsExactly("a", "b", "c", "d");
                            assertThat(g.V().order()
                                            .by("built", Order.desc)
                                            .limit(2)
                                            .values("name")
                                            .toList())
                                    .containsExactly("d", "c");
                        }),
                new Case(
                        "12,000 matches",
                        graph -> IntStream.range(0, 12_000)
                                .forEach(i -> graph.addVertex("hue", "red", "tons", (i * 7) % 12_000)),
                        g -> {
                            assertThat(g.V().has("hue", "red").toSet()).hasSize(12_000);
                            assertThat(g.V().has("hue", "red").count().next()).isEqualTo(12_000);
                            assertThat(g.V().has("hue", "red").limit(11_000).toSet())
                                    .hasSize(11_000);
                            assertThat(g.V().has("hue", "red")
                                            .order()
                                            .by("tons")
                                            .range(10_500, 10_503)
                                            .values("tons")
                                            .toList())
                                    .containsExactly(10_500, 10_501, 10_502);
                        }));
    }

    static Stream<Arguments> cases() {
        return Stream.concat(folding(), indexAgainstScan())
                .flatMap(each -> Stream.of(Indexes.values()).map(indexes -> Arguments.of(each, indexes)));
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("cases")
    void givesTheRightAnswer(Case fault, Indexes indexes) {
        CardeaGraph graph = GRAPHS.computeIfAbsent(indexes, KnownFaultsTest::open);
        GraphTraversalSource g = graph.traversal();
        try {
            fault.data.accept(graph);
            fault.answers.accept(g);
            g.tx().commit();
            fault.answers.accept(g);
            TestGraphs.awaitSearch(graph);
            fault.answers.accept(g);
        } finally {
            g.V().drop().iterate();
            g.tx().commit();
        }
    }

    @AfterAll
    static void closeGraphs() {
        GRAPHS.values().forEach(CardeaGraph::close);
    }

    private static CardeaGraph open(Indexes indexes) {
        CardeaGraph graph = CardeaFactory.open(
                indexes == Indexes.ELASTICSEARCH ? TestGraphs.inMemoryWithElasticsearch() : TestGraphs.inMemory());
        CardeaManagement management = graph.openManagement();
        KEYS.forEach((name, type) -> management
                .makePropertyKey(name)
                .dataType(type)
                .cardinality(LIST_KEYS.contains(name) ? Cardinality.LIST : Cardinality.SINGLE)
                .make());
        for (Class<? extends Element> type : List.of(Vertex.class, Edge.class)) {
            List<PropertyKey> keys = KEYS.keySet().stream()
                    .filter(name -> type == Vertex.class || !LIST_KEYS.contains(name))
                    .map(management::getPropertyKey)
                    .toList();
            if (indexes == Indexes.COMPOSITE) {
                keys.forEach(key -> management
                        .buildIndex(type.getSimpleName() + key.name(), type)
                        .addKey(key)
                        .buildCompositeIndex());
            } else if (indexes != Indexes.NONE) {
                CardeaManagement.IndexBuilder builder = management.buildIndex(type.getSimpleName() + "Search", type);
                keys.forEach(key -> builder.addKey(
                        key, (key.dataType() == String.class ? Mapping.TEXTSTRING : Mapping.DEFAULT).asParameter()));
                builder.buildMixedIndex("search");
            }
        }
        management.commit();
        return graph;
    }

    private static Object[] of(String name, Object... keyValues) {
        return ObjectArrays.concat(new Object[] {"name", name}, keyValues, Object.class);
    }

    private static Consumer<Graph> vertices(Object[]... all) {
        return graph -> Stream.of(all).forEach(graph::addVertex);
    }

    private static void names(GraphTraversal<?, ?> traversal, String... expected) {
        assertThat(traversal.<String>values("name").toList())
                .as("%s", traversal.asAdmin().getBytecode())
                .containsExactlyInAnyOrder(expected);
    }
}
