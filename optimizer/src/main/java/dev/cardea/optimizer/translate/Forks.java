package dev.cardea.optimizer.translate;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Fork;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.Shape;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.ChooseStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalFlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.javatuples.Pair;
import org.jspecify.annotations.Nullable;

/** Reads the steps that yield what their children yield. */
final class Forks {
    private Forks() {}

    /** Null for any other step, and for one whose children it does not know. */
    static @Nullable Op read(Step<?, ?> step, Translator parent) {
        Class<?> type = step.getClass();
        if (type == UnionStep.class) {
            UnionStep<?, ?> union = (UnionStep<?, ?>) step;
            return union.isStart() ? null : fork(options(union.getGlobalChildren(), parent), null, false, parent);
        }
        if (type == ChooseStep.class) {
            return readChoice((ChooseStep<?, ?, ?>) step, parent);
        }
        if (type != CoalesceStep.class
                && type != TraversalFlatMapStep.class
                && type != LocalStep.class
                && type != OptionalStep.class) {
            return null;
        }
        List<List<Op>> branches = Nulls.mapAll(((TraversalParent) step).getLocalChildren(), parent::planOf);
        if (branches != null && type == OptionalStep.class) {
            // It hands its child the whole bulk.
            branches = holdsState(branches.get(0)) ? null : List.of(branches.get(0), List.of());
        } else if (branches != null
                && type == LocalStep.class
                && Iterables.any(branches.get(0), Reduce.class::isInstance)) {
            // Its result would have lost the labels and the sack.
            branches = null;
        }
        return fork(branches, null, true, parent);
    }

    private static @Nullable Op readChoice(ChooseStep<?, ?, ?> step, Translator parent) {
        if (step.getChooseSemantics() != ChooseStep.ChooseSemantics.IF_THEN
                || step.getTraversalOptions().size() != 2) {
            return null;
        }
        List<Op> test = parent.planOfAllButLast(step.getBranchTraversal());
        List<List<Op>> options = options(Lists.transform(step.getTraversalOptions(), Pair::getValue1), parent);
        return test == null ? null : fork(options, Check.of(test), false, parent);
    }

    /** Children that get all traversers in turn, and so must not remember one. Each ends in a step of TinkerPop's. */
    private static @Nullable List<List<Op>> options(List<? extends Traversal.Admin<?, ?>> children, Translator parent) {
        // With a barrier anywhere in them, each child takes all traversers before the next takes any.
        if (!parent.mayRearrange()
                && Iterables.any(
                        children, child -> TraversalHelper.hasStepOfAssignableClassRecursively(Barrier.class, child))) {
            return null;
        }
        List<List<Op>> plans = Nulls.mapAll(children, parent::planOfAllButLast);
        return plans == null || Iterables.any(plans, Forks::holdsState) ? null : plans;
    }

    private static @Nullable Op fork(
            @Nullable List<List<Op>> branches, @Nullable Check guard, boolean exclusive, Translator parent) {
        if (branches == null) {
            return null;
        }
        Shape shape = branches.isEmpty() ? null : Op.outputOfAll(branches.get(0), parent.shape());
        for (int i = 1; shape != null && i < branches.size(); i++) {
            shape = Op.outputOfAll(branches.get(i), parent.shape()) == shape ? shape : null;
        }
        return shape == null ? null : new Fork(branches, guard, exclusive, shape);
    }

    static boolean holdsState(List<Op> ops) {
        boolean holds = false;
        for (int i = 0; !holds && i < ops.size(); i++) {
            holds = ops.get(i).holdsState();
        }
        return holds;
    }
}
