package dev.cardea.optimizer;

import dev.cardea.optimizer.translate.Steps;
import dev.cardea.structure.ArgumentStrategy;
import java.util.Collection;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.DefaultGraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.StandardVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/** A traversal that looks at its steps once, and skips those of the standard strategies that would find nothing to do. */
final class CardeaTraversal<S, E> extends DefaultGraphTraversal<S, E> {
    private static final long serialVersionUID = 1L;

    CardeaTraversal(GraphTraversalSource source) {
        super(source);
    }

    @Override
    public void applyStrategies() {
        Survey survey = !locked && isRoot() && SharedStrategies.areStandard(strategies) ? Survey.of(this) : null;
        if (survey == null || survey.has(Trait.NEEDS_EVERY_STRATEGY)) {
            super.applyStrategies();
            return;
        }
        if (survey.has(Trait.FOREIGN) || survey.has(Trait.WRITES)) {
            ArgumentStrategy.instance().apply(this);
        }
        if (survey.has(Trait.PLACEHOLDER) || getGValueManager().hasVariables()) {
            TraversalHelper.applyTraversalRecursively(GValueReductionStrategy.instance()::apply, this);
        }
        new Rewriter(survey, true).rewrite(this);
        if (getSteps().size() > 2 || !(getEndStep() instanceof FusedStep || getEndStep() instanceof CardeaGraphStep)) {
            TraversalHelper.applyTraversalRecursively(ByInstantStrategy.instance()::apply, this);
        }
        if (survey.has(Trait.VERIFIED)) {
            TraversalHelper.applyTraversalRecursively(StandardVerificationStrategy.instance()::apply, this);
        }
        for (Step<?, ?> step : Steps.of(this)) {
            if (survey.has(Trait.GROUPS) && step instanceof Grouping<?, ?, ?> grouping) {
                grouping.resetBarrierFromValueTraversal();
            }
        }
        lock();
    }

    /** Asks whether there is more, where TinkerPop would wait for an exception. */
    @Override
    public <C extends Collection<E>> C fill(C results) {
        try {
            while (hasNext()) {
                Traverser.Admin<E> traverser = nextTraverser();
                TraversalHelper.addToCollection(results, traverser.get(), traverser.bulk());
            }
            return results;
        } finally {
            CloseableIterator.closeIterator(this);
        }
    }
}
