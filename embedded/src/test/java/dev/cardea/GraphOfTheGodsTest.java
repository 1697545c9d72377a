package dev.cardea;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Text;
import dev.cardea.differential.TestGraphs;
import dev.cardea.elasticsearch.ElasticsearchServer;
import dev.cardea.example.GraphOfTheGods;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.GraphFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The main job, with each properties file that is shipped. */
class GraphOfTheGodsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"cardea-inmemory.properties", "cardea-berkeleyje.properties", "cardea-berkeleyje-es.properties"})
    void answersBeforeAndAfterAReopening(String name) throws IOException {
        String file = copyOf(name);
        try (CardeaGraph graph = CardeaFactory.open(file)) {
            GraphOfTheGods.load(graph);
            assertAnswers(graph);
        }
        if (!name.contains("inmemory")) {
            assertThat(folder.resolve("db/berkeley")).isNotEmptyDirectory();
            try (CardeaGraph graph = CardeaFactory.open(file)) {
                assertAnswers(graph);
            }
        }
    }

    @Test
    void opensThroughTinkerPopsFactory() throws Exception {
        try (Graph graph = GraphFactory.open(copyOf("cardea-inmemory.properties"))) {
            assertThat(graph).isInstanceOf(CardeaGraph.class);
        }
    }

    @Test
    void anotherThreadSeesNewEdgesOnlyAfterTheCommit() {
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            GraphTraversalSource g = graph.traversal();
            TinkerGraph modern = TinkerFactory.createModern();
            modern.vertices().forEachRemaining(vertex -> graph.addVertex(T.id, vertex.id(), T.label, vertex.label()));
            modern.edges()
                    .forEachRemaining(edge -> g.V(edge.outVertex().id())
                            .addE(edge.label())
                            .to(__.V(edge.inVertex().id()))
                            .iterate());
            g.tx().commit();
            Supplier<Long> seenElsewhere = () -> CompletableFuture.supplyAsync(
                            () -> g.E().hasLabel("co-developer")
                                    .has("year", 2009)
                                    .count()
                                    .next(),
                            work -> new Thread(work).start())
                    .join();

            List<Edge> added = g.V(1).as("a")
                    .out("created")
                    .in("created")
                    .where(P.neq("a"))
                    .addE("co-developer")
                    .from("a")
                    .property("year", 2009)
                    .toList();

            assertThat(added).extracting(edge -> edge.inVertex().id()).containsExactlyInAnyOrder(4L, 6L);
            assertThat(seenElsewhere.get()).isZero();
            g.tx().commit();
            assertThat(seenElsewhere.get()).isEqualTo(2);
        }
    }

    /** The file as it is shipped, in a folder of the test's own, and with the test's own server. */
    private String copyOf(String name) throws IOException {
        String text = Files.readString(Path.of(System.getProperty("cardea.root"), "conf", name));
        Path file = Files.createDirectories(folder.resolve("conf")).resolve(name);
        return Files.writeString(
                        file,
                        text.contains("hostname")
                                ? text.replace(
                                        "127.0.0.1",
                                        ElasticsearchServer.shared().address())
                                : text)
                .toString();
    }

    private static void assertAnswers(CardeaGraph graph) {
        TestGraphs.awaitSearch(graph);
        GraphTraversalSource g = graph.traversal();
        Function<String, GraphTraversal<Vertex, Vertex>> named = name -> g.V().has("name", name);
        assertThat(List.of(g.V().count().next(), g.E().count().next())).containsExactly(12L, 17L);
        assertThat(named.apply("saturn").valueMap().next())
                .isEqualTo(Map.of("name", List.of("saturn"), "age", List.of(10000)));
        assertThat(names(named.apply("saturn").in("father").in("father"))).containsExactly("hercules");
        assertThat(names(named.apply("saturn").repeat(__.in("father")).times(2)))
                .containsExactly("hercules");
        assertThat(names(g.E().has("place", Geo.geoWithin(Geoshape.circle(37.97, 23.72, 50)))
                        .inV()))
                .containsExactlyInAnyOrder("nemean", "hydra");
        assertThat(names(named.apply("hercules").out("father", "mother")))
                .containsExactlyInAnyOrder("jupiter", "alcmene");
        assertThat(named.apply("hercules").out("father", "mother").label().toList())
                .containsExactlyInAnyOrder("god", "human");
        assertThat(names(named.apply("hercules").out("battled")))
                .containsExactlyInAnyOrder("nemean", "hydra", "cerberus");
        assertThat(names(named.apply("hercules")
                        .outE("battled")
                        .has("time", P.gt(1))
                        .inV()))
                .containsExactlyInAnyOrder("cerberus", "hydra");
        assertThat(names(named.apply("pluto").out("lives").in("lives"))).containsExactlyInAnyOrder("pluto", "cerberus");
        assertThat(names(named.apply("pluto").as("x").out("lives").in("lives").where(P.neq("x"))))
                .containsExactly("cerberus");
        assertThat(named.apply("pluto")
                        .out("brother")
                        .as("god")
                        .out("lives")
                        .as("place")
                        .select("god", "place")
                        .by("name")
                        .toList())
                .containsExactlyInAnyOrder(
                        Map.of("god", "jupiter", "place", "sky"), Map.of("god", "neptune", "place", "sea"));
        assertThat(named.apply("pluto").outE("lives").values("reason").toList()).containsExactly("no fear of death");
        assertThat(names(g.E().has("reason", Text.textContains("loves")).bothV()))
                .containsExactlyInAnyOrder("jupiter", "sky", "neptune", "sea");
        assertThat(names(g.V().has("age", P.inside(1000, 5000)).order().by("age", Order.asc)))
                .containsExactly("pluto", "neptune");
        assertThat(g.E().has("reason", Text.textContains("loves"))
                        .profile()
                        .next()
                        .getMetrics(0)
                        .getAnnotation("index"))
                .isEqualTo("edges");

        // One branch is from the store and one from the search index, and pluto is in both.
        Supplier<GraphTraversal<Vertex, Vertex>> either =
                () -> g.V().or(__.has("name", P.within("pluto", "hercules")), __.has("age", P.gte(4000)))
                        .order()
                        .by("age")
                        .limit(4);
        assertThat(names(either.get())).containsExactly("hercules", "pluto", "neptune", "jupiter");
        assertThat(either.get().profile().next().getMetrics(0).getAnnotation("index"))
                .isEqualTo("name, vertices");
        assertThat(either.get().explain().toString()).contains("union[index name, search vertices in order]");
    }

    private static List<String> names(GraphTraversal<?, ?> traversal) {
        return traversal.<String>values("name").toList();
    }
}
