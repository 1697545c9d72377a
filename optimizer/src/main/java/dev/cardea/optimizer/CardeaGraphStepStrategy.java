package dev.cardea.optimizer;

import dev.cardea.structure.GraphView;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.EdgeLabelVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/** Plans a whole traversal: folds what it can into {@link CardeaGraphStep}s, and fuses runs of steps. */
public final class CardeaGraphStepStrategy
        extends AbstractTraversalStrategy<TraversalStrategy.ProviderOptimizationStrategy>
        implements TraversalStrategy.ProviderOptimizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final CardeaGraphStepStrategy INSTANCE = new CardeaGraphStepStrategy();

    private CardeaGraphStepStrategy() {}

    public static CardeaGraphStepStrategy instance() {
        return INSTANCE;
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if (traversal.isRoot()
                && traversal.getGraph().orElse(null) instanceof GraphView
                && !TraversalHelper.onGraphComputer(traversal)) {
            new Rewriter(Survey.of(traversal), mayHideSteps(traversal.getStrategies())).rewrite(traversal);
        }
    }

    /** A strategy that runs later, and may look for hops, has to find them. */
    private static boolean mayHideSteps(TraversalStrategies strategies) {
        if (SharedStrategies.areStandard(strategies)) {
            return true;
        }
        for (TraversalStrategy<?> strategy : strategies) {
            boolean later = !(strategy instanceof TraversalStrategy.DecorationStrategy
                    || strategy instanceof TraversalStrategy.OptimizationStrategy);
            boolean known = strategy == INSTANCE
                    || strategy instanceof ByInstantStrategy
                    || strategy.getClass()
                            .getName()
                            .startsWith("org.apache.tinkerpop.gremlin.process.traversal.strategy.");
            if (later && (!known || strategy instanceof EdgeLabelVerificationStrategy)) {
                return false;
            }
        }
        return true;
    }
}
