package dev.cardea.optimizer;

import dev.cardea.structure.Optimizer;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Gives Cardea's graphs their strategies and traversal sources. */
public final class CardeaOptimizer implements Optimizer {
    @Override
    public TraversalStrategies strategies(TraversalStrategies standard) {
        List<TraversalStrategy<?>> kept =
                new ArrayList<>(List.of(CardeaGraphStepStrategy.instance(), ByInstantStrategy.instance()));
        for (TraversalStrategy<?> strategy : standard) {
            if (!(strategy instanceof TraversalStrategy.OptimizationStrategy)
                    || strategy instanceof GValueReductionStrategy) {
                kept.add(strategy);
            }
        }
        return SharedStrategies.standard(kept);
    }

    @Override
    public GraphTraversalSource traversal(Graph graph, TraversalStrategies strategies) {
        return new CardeaTraversalSource(graph, strategies);
    }
}
