package dev.cardea.optimizer.translate;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/** TinkerPop's lists of steps, with their types made plain. */
public final class Steps {
    private Steps() {}

    /** A live view. */
    @SuppressWarnings("unchecked") // TinkerPop's list has a raw element type.
    public static List<Step<?, ?>> of(Traversal.Admin<?, ?> traversal) {
        return (List<Step<?, ?>>) (List<?>) traversal.getSteps();
    }

    /** Null if it has none. Following the steps' links is much quicker than reading {@link #of their list}. */
    public static @Nullable Step<?, ?> first(Traversal.Admin<?, ?> traversal) {
        Step<?, ?> first = traversal.getStartStep();
        return first instanceof EmptyStep ? null : first;
    }

    /** Null after the last. Through the class that nearly all steps have, the compiler can inline the call. */
    public static @Nullable Step<?, ?> after(Step<?, ?> step) {
        Step<?, ?> next = step instanceof AbstractStep<?, ?> usual ? usual.getNextStep() : step.getNextStep();
        return next instanceof EmptyStep ? null : next;
    }

    public static boolean isLabelled(Step<?, ?> step) {
        return step instanceof AbstractStep<?, ?> usual
                ? !usual.getLabels().isEmpty()
                : !step.getLabels().isEmpty();
    }

    /** Whether a traversal is a list of steps, and not one of TinkerPop's stand-ins for a function. */
    public static boolean hasSteps(Traversal.Admin<?, ?> traversal) {
        return traversal instanceof DefaultTraversal;
    }

    /** The first step, or null if there are none or one has a label. */
    static @Nullable Step<?, ?> plainStartOf(Traversal.Admin<?, ?> child) {
        Step<?, ?> first = hasSteps(child) ? first(child) : null;
        for (Step<?, ?> step = first; step != null; step = after(step)) {
            if (isLabelled(step)) {
                return null;
            }
        }
        return first;
    }

    /** Puts a step, with the labels of the one that is there, in its place. */
    public static void replace(Traversal.Admin<?, ?> traversal, int place, Step<?, ?> step) {
        TraversalHelper.copyLabels(of(traversal).get(place), step, false);
        traversal.removeStep(place);
        traversal.addStep(place, step);
    }
}
