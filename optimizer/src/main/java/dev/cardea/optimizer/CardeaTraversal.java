package dev.cardea.optimizer;

import dev.cardea.LimitException;
import dev.cardea.heap.HeapWatch;
import dev.cardea.optimizer.translate.Steps;
import dev.cardea.structure.ArgumentStrategy;
import dev.cardea.structure.GraphView;
import java.util.Collection;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.DefaultGraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ScalarMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.StandardVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/** A traversal that looks at its steps once, and skips those of the standard strategies that would find nothing to do. */
final class CardeaTraversal<S, E> extends DefaultGraphTraversal<S, E> {
    private static final long serialVersionUID = 1L;

    /** While it is set, {@link #lock()} leaves the requirements to be worked out when the first traverser is made. */
    private boolean defersRequirements;

    CardeaTraversal(GraphTraversalSource source) {
        super(source);
    }

    @Override
    public void applyStrategies() {
        if (locked || !isRoot() || !SharedStrategies.areStandard(strategies)) {
            super.applyStrategies();
            return;
        }
        boolean configured = ((SharedStrategies) strategies).configure(this);
        Survey survey = Survey.of(this);
        if (survey.has(Trait.NEEDS_EVERY_STRATEGY)) {
            super.applyStrategies();
            return;
        }
        if (survey.has(Trait.UNSETTLED)) {
            ArgumentStrategy.instance().apply(this);
        } else if (configured || survey.has(Trait.FOREIGN)) {
            ArgumentStrategy.adoptSideEffects(this);
        }
        if (survey.has(Trait.PLACEHOLDER) || getGValueManager().hasVariables()) {
            TraversalHelper.applyTraversalRecursively(GValueReductionStrategy.instance()::apply, this);
        }
        new Rewriter(survey, true).rewrite(this);
        boolean whollyPlanned =
                steps.size() <= 2 && (getEndStep() instanceof FusedStep || getEndStep() instanceof CardeaGraphStep);
        if (!whollyPlanned || survey.has(Trait.HIDDEN_LABEL)) {
            finish(Survey.of(this));
        }
        defersRequirements = whollyPlanned;
        lock();
        defersRequirements = false;
    }

    @Override
    public Set<TraverserRequirement> getTraverserRequirements() {
        return defersRequirements ? Set.of() : super.getTraverserRequirements();
    }

    /** @param left of the steps that planning has left */
    private void finish(Survey left) {
        if (left.has(Trait.COMPARES)) {
            TraversalHelper.applyTraversalRecursively(ByInstantStrategy.instance()::apply, this);
        }
        if (left.has(Trait.LOOPS) || left.has(Trait.HIDDEN_LABEL)) {
            TraversalHelper.applyTraversalRecursively(StandardVerificationStrategy.instance()::apply, this);
        }
        if (left.has(Trait.GROUPS)) {
            for (Step<?, ?> step : Steps.of(this)) {
                if (step instanceof Grouping<?, ?, ?> grouping) {
                    grouping.resetBarrierFromValueTraversal();
                }
            }
        }
    }

    /** Asks whether there is more, where TinkerPop would wait for an exception. */
    @Override
    public <C extends Collection<E>> C fill(C results) {
        try {
            if (!locked && !closed) {
                applyStrategies();
                if (getEndStep() instanceof FusedStep<?, E> fused) {
                    fused.drainTo(results);
                    return results;
                }
            }
            boolean more = hasNext();
            Step<?, ?> feeder = feeder();
            while (more) {
                Traverser.Admin<E> traverser = nextTraverser();
                TraversalHelper.addToCollection(results, traverser.get(), traverser.bulk());
                more = !isSpent(feeder) && hasNext();
            }
            return results;
        } catch (OutOfMemoryError e) {
            throw outOfHeap();
        } finally {
            CloseableIterator.closeIterator(this);
        }
    }

    /** The last step that may have a result while the steps before it have no more. */
    private Step<?, ?> feeder() {
        Step<?, ?> step = getEndStep();
        while (step instanceof ScalarMapStep
                || step instanceof PathStep
                || step instanceof RangeGlobalStep
                || (step instanceof FilterStep && !(step instanceof Barrier))) {
            step = step.getPreviousStep();
        }
        return step;
    }

    private static boolean isSpent(Step<?, ?> feeder) {
        return feeder instanceof EnoughStep<?> enough
                ? enough.hasHadEnough()
                : feeder instanceof FusedStep && !feeder.hasNext();
    }

    // A list that grows by half at a time can ask for more than is left while the heap is far from full.
    @Override
    public boolean hasNext() {
        try {
            return super.hasNext();
        } catch (OutOfMemoryError e) {
            throw outOfHeap();
        }
    }

    @Override
    public E next() {
        try {
            return super.next();
        } catch (OutOfMemoryError e) {
            throw outOfHeap();
        }
    }

    /** The error may have struck in the middle of a write, so a transaction with writes must not be committed. */
    private LimitException outOfHeap() {
        if (getGraph().orElse(null) instanceof GraphView view
                && view.tx().isOpen()
                && view.currentTx().draft().revision() > 0) {
            view.currentTx().rollback();
        }
        return HeapWatch.exhausted();
    }
}
