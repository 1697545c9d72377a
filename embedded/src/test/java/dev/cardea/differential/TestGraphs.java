package dev.cardea.differential;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.catalog.IndexDef;
import dev.cardea.elasticsearch.ElasticsearchServer;
import dev.cardea.engine.Engine;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.structure.StandardGraph;
import dev.cardea.testing.Await;
import java.time.Duration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Settings and sources that tests of answers share. */
public final class TestGraphs {
    private TestGraphs() {}

    public static Configuration inMemory() {
        return CardeaFactory.configuration("inmemory");
    }

    public static Configuration inMemoryWithElasticsearch() {
        Configuration settings = inMemory();
        settings.setProperty("index.search.backend", "elasticsearch");
        settings.setProperty(
                "index.search.hostname", ElasticsearchServer.shared().address());
        return settings;
    }

    /** The reference: no optimisation but the one without which steps with variables cannot run. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    public static GraphTraversalSource unoptimised(Graph graph) {
        GraphTraversalSource g = graph.traversal();
        return g.withoutStrategies(g.getStrategies().toList().stream()
                .filter(strategy -> strategy instanceof TraversalStrategy.OptimizationStrategy
                        || strategy instanceof TraversalStrategy.ProviderOptimizationStrategy)
                .filter(strategy -> !(strategy instanceof GValueReductionStrategy))
                .map(Object::getClass)
                .toArray(Class[]::new));
    }

    /** Waits until the search backend itself has every commit, so that queries rely on it. They are right without that. */
    public static void awaitSearch(CardeaGraph graph) {
        Engine engine = engineOf(graph);
        for (IndexDef definition : engine.catalog().mixedIndexes()) {
            MixedIndex index = engine.mixedIndexes().find(definition);
            Await.until(
                    "'" + definition.name() + "' has caught up",
                    () -> index.awaitCurrent(Duration.ofSeconds(1)) && index.trouble() == null);
        }
    }

    public static Engine engineOf(CardeaGraph graph) {
        return ((StandardGraph) graph).engine();
    }
}
