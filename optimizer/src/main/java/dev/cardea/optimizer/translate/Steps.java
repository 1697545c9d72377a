package dev.cardea.optimizer.translate;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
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

    /** Whether a traversal is a list of steps, and not one of TinkerPop's stand-ins for a function. */
    public static boolean hasSteps(Traversal.Admin<?, ?> traversal) {
        return traversal instanceof DefaultTraversal;
    }

    /** The steps, or null if there are none or one has a label. */
    static @Nullable List<Step<?, ?>> plainStepsOf(Traversal.Admin<?, ?> child) {
        if (!hasSteps(child)) {
            return null;
        }
        List<Step<?, ?>> steps = of(child);
        for (int i = 0; i < steps.size(); i++) {
            if (!steps.get(i).getLabels().isEmpty()) {
                return null;
            }
        }
        return steps.isEmpty() ? null : steps;
    }

    /** Puts a step, with the labels of the one that is there, in its place. */
    public static void replace(Traversal.Admin<?, ?> traversal, int place, Step<?, ?> step) {
        TraversalHelper.copyLabels(of(traversal).get(place), step, false);
        traversal.removeStep(place);
        traversal.addStep(place, step);
    }
}
