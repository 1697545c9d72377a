package dev.cardea.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import io.cucumber.core.backend.ObjectFactory;
import io.cucumber.core.cli.Main;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.features.StepDefinition;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.junit.jupiter.api.Test;

/** TinkerPop's Gherkin suite through the Java driver: all of it in the soak profile, and otherwise the steps with the most varied results. */
class RemoteGherkinTest {
    private static final String FEATURES = "classpath:/org/apache/tinkerpop/gremlin/test/features";

    /** What the graph does not do, and {@code io()}, which the server refuses. */
    private static final String TAGS = Stream.of(
                    "@GraphComputerOnly",
                    "@AllowNullPropertyValues",
                    "@InsertionOrderingRequired",
                    "@TinkerServiceRegistry",
                    "@StepRead",
                    "@StepWrite")
            .map(tag -> "not " + tag)
            .collect(Collectors.joining(" and "));

    private static final Map<Optional<GraphData>, RunningServer> SERVERS = new HashMap<>();

    @Test
    void passes() {
        String tags = Boolean.getBoolean("cardea.soak")
                ? TAGS
                : TAGS + " and (@StepPath or @StepTree or @StepElementMap or @StepSubgraph)";
        // The steps print a stack trace for each error that a scenario expects.
        PrintStream err = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        try {
            byte status = Main.run(
                    "--glue",
                    StepDefinition.class.getPackageName(),
                    "--object-factory",
                    Factory.class.getName(),
                    "--tags",
                    tags,
                    "--monochrome",
                    FEATURES);

            assertThat(status)
                    .as("Cucumber's status; it has printed the failures")
                    .isZero();
            assertThat(SERVERS).isNotEmpty();
        } finally {
            System.setErr(err);
            SERVERS.values().forEach(RunningServer::close);
        }
    }

    private static RunningServer serve(Optional<GraphData> sample) {
        CardeaGraph graph = CardeaFactory.open("inmemory");
        sample.ifPresent(name -> copy(
                switch (name) {
                    case CLASSIC -> TinkerFactory.createClassic();
                    case MODERN -> TinkerFactory.createModern();
                    case CREW -> TinkerFactory.createTheCrew();
                    case SINK -> TinkerFactory.createKitchenSink();
                    case GRATEFUL -> TinkerFactory.createGratefulDead();
                },
                graph));
        return new RunningServer(graph, "slow-query-time=300000");
    }

    private static void copy(Graph sample, CardeaGraph graph) {
        sample.vertices().forEachRemaining(vertex -> {
            Vertex copy = graph.addVertex(T.id, vertex.id(), T.label, vertex.label());
            vertex.properties()
                    .forEachRemaining(property -> ElementHelper.attachProperties(
                            copy.property(
                                    VertexProperty.Cardinality.list,
                                    property.key(),
                                    property.value(),
                                    T.id,
                                    property.id()),
                            keyValues(property)));
        });
        sample.edges()
                .forEachRemaining(edge -> ElementHelper.attachProperties(
                        graph.vertices(edge.outVertex().id())
                                .next()
                                .addEdge(
                                        edge.label(),
                                        graph.vertices(edge.inVertex().id()).next(),
                                        T.id,
                                        edge.id()),
                        keyValues(edge)));
        graph.tx().commit();
    }

    private static Object[] keyValues(Element element) {
        return ElementHelper.getProperties(element, false, false, Set.of());
    }

    private static final class RemoteWorld implements World {
        @Override
        public GraphTraversalSource getGraphTraversalSource(GraphData sample) {
            RunningServer running = SERVERS.computeIfAbsent(Optional.ofNullable(sample), RemoteGherkinTest::serve);
            if (sample == null) {
                running.g().V().drop().iterate();
            }
            return running.g();
        }

        @Override
        public String convertIdToScript(Object id, Class<? extends Element> type) {
            return id instanceof Long ? id + "L" : "\"" + id + "\"";
        }
    }

    /** Gives each scenario fresh steps. Cucumber finds it as a service. */
    public static final class Factory implements ObjectFactory {
        private StepDefinition steps;

        @Override
        public void start() {
            steps = new StepDefinition(new RemoteWorld());
        }

        @Override
        public void stop() {
            steps = null;
        }

        @Override
        public boolean addClass(Class<?> glue) {
            return true;
        }

        @Override
        public <S> S getInstance(Class<S> type) {
            return type.cast(steps);
        }
    }
}
