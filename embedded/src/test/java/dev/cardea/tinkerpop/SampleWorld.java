package dev.cardea.tinkerpop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Cardinality;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.features.World;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The graphs that Gherkin scenarios run on. Each sample is loaded once, and the empty graph is emptied after each use. */
final class SampleWorld implements World, AutoCloseable {
    private static final String FORMATS = "/org/apache/tinkerpop/gremlin/structure/io/";

    private final Scratch scratch = new Scratch();
    private final Map<GraphData, CardeaGraph> samples = new EnumMap<>(GraphData.class);
    private final CardeaGraph empty = CardeaFactory.open(scratch.graph("empty"));
    private final Pass pass;
    private CardeaGraph current = empty;

    /** The two passes differ in all that must not matter to an answer. */
    enum Pass {
        /** Parameters are written into the text, there are no indexes, and each step's writes are committed. */
        LITERAL,
        /** Parameters are variables, the samples have indexes, and nothing that a scenario writes is committed. */
        VARIABLES
    }

    SampleWorld(Pass pass) {
        this.pass = pass;
    }

    @Override
    public GraphTraversalSource getGraphTraversalSource(GraphData sample) {
        current = sample == null ? empty : samples.computeIfAbsent(sample, this::load);
        return current.traversal();
    }

    private CardeaGraph load(GraphData sample) {
        CardeaGraph graph = CardeaFactory.open(scratch.graph(sample.name()));
        if (pass == Pass.VARIABLES) {
            index(graph);
        }
        Samples.load(sample, graph);
        assertThat(graph.traversal()
                        .V()
                        .has("name", "marko")
                        .explain()
                        .toString()
                        .contains("by-name"))
                .as("whether an index serves %s", sample)
                .isEqualTo(pass == Pass.VARIABLES);
        return graph;
    }

    private static void index(CardeaGraph graph) {
        try (CardeaManagement schema = graph.openManagement()) {
            for (String key : List.of("name", "age", "lang", "location", "songType", "performances")) {
                schema.buildIndex("by-" + key, Vertex.class)
                        .addKey(schema.makePropertyKey(key)
                                .dataType(Object.class)
                                .cardinality(key.equals("location") ? Cardinality.LIST : Cardinality.SINGLE)
                                .make())
                        .buildCompositeIndex();
            }
            schema.buildIndex("by-weight", Edge.class)
                    .addKey(schema.makePropertyKey("weight")
                            .dataType(Object.class)
                            .make())
                    .buildCompositeIndex();
            schema.commit();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void afterEachStep() {
        if (pass == Pass.LITERAL && current == empty) {
            empty.tx().commit();
        }
    }

    @Override
    public void afterEachScenario() {
        current.tx().rollback();
        empty.traversal().V().drop().iterate();
        empty.tx().commit();
    }

    @Override
    public boolean useParametersLiterally() {
        return pass == Pass.LITERAL;
    }

    @Override
    public String convertIdToScript(Object id, Class<? extends Element> type) {
        return id instanceof Long ? id + "L" : "\"" + id + "\"";
    }

    @Override
    public String changePathToDataFile(String path) {
        String resource =
                switch (path) {
                    case "data/tinkerpop-modern.kryo" -> "gryo/tinkerpop-modern-v3.kryo";
                    case "data/tinkerpop-modern.json" -> "graphson/tinkerpop-modern-v3.json";
                    case "data/tinkerpop-modern.xml" -> "graphml/tinkerpop-modern.xml";
                    default -> throw new IllegalArgumentException("No sample is known as " + path);
                };
        return Samples.file(FORMATS + resource).toString();
    }

    @Override
    public void close() throws IOException {
        samples.values().forEach(CardeaGraph::close);
        empty.close();
        scratch.close();
    }
}
