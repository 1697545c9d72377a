package dev.cardea.structure;

import java.util.ServiceLoader;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** Where traversals of a Cardea graph get their strategies. */
final class Traversals {
    private static final @Nullable Optimizer OPTIMIZER = ServiceLoader.load(
                    Optimizer.class, Optimizer.class.getClassLoader())
            .findFirst()
            .orElse(null);

    static final TraversalStrategies STRATEGIES = strategies();

    private Traversals() {}

    static GraphTraversalSource of(Graph graph) {
        TraversalStrategies strategies = TraversalStrategies.GlobalCache.getStrategies(graph.getClass());
        return OPTIMIZER == null ? new GraphTraversalSource(graph, strategies) : OPTIMIZER.traversal(graph, strategies);
    }

    private static TraversalStrategies strategies() {
        TraversalStrategies standard = TraversalStrategies.GlobalCache.getStrategies(Graph.class)
                .clone()
                .addStrategies(ArgumentStrategy.instance());
        return OPTIMIZER == null ? standard : OPTIMIZER.strategies(standard);
    }
}
