package dev.cardea.tinkerpop;

import dev.cardea.structure.CardeaEdge;
import dev.cardea.structure.CardeaVertex;
import dev.cardea.structure.StandardGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.GraphProvider;
import org.apache.tinkerpop.gremlin.LoadGraphWith;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;

/** Gives each test of TinkerPop's JUnit suites a graph of its own on BerkeleyDB. The suites create it by reflection. */
public final class CardeaProvider implements GraphProvider, AutoCloseable {
    /** These, like the tests of the crew graph, add several values under one key and leave the cardinality to the graph. */
    private static final Set<String> ATTACH_LISTS =
            Set.of("testAttachableCreateMethod", "shouldAttachWithCreateMethod");

    private final Scratch scratch = new Scratch();

    @Override
    public Configuration newGraphConfiguration(
            String graphName,
            Class<?> test,
            String method,
            Map<String, Object> overrides,
            LoadGraphWith.GraphData sample) {
        Configuration configuration = scratch.graph(graphName);
        if (sample == LoadGraphWith.GraphData.CREW || ATTACH_LISTS.contains(method)) {
            configuration.setProperty("schema.default", "tp3");
        }
        overrides.forEach(configuration::setProperty);
        return configuration;
    }

    @Override
    public void clear(Graph graph, Configuration configuration) throws Exception {
        if (graph != null) {
            graph.tx().onClose(Transaction.CLOSE_BEHAVIOR.ROLLBACK);
            graph.close();
        }
        if (configuration != null) {
            Scratch.delete(Path.of(configuration.getString("storage.directory")));
        }
    }

    @Override
    @SuppressWarnings("rawtypes") // TinkerPop's signature.
    public void loadGraphData(Graph graph, LoadGraphWith sample, Class test, String method) {
        if (sample != null) {
            Samples.load(sample.value(), graph);
        }
    }

    /** The form in which the graph keeps an id. */
    @Override
    public Object convertId(Object id, Class<? extends Element> type) {
        return id instanceof Integer whole ? Long.valueOf(whole) : id;
    }

    @Override
    @SuppressWarnings("rawtypes") // TinkerPop's signature.
    public Set<Class> getImplementations() {
        return Set.of(StandardGraph.class, CardeaVertex.class, CardeaEdge.class);
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
