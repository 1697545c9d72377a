package dev.cardea.optimizer.translate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Rounds;
import dev.cardea.optimizer.flow.Shape;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TrueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/** Reads loops of a fixed number of rounds, whose bodies lead from items to the same kind and remember nothing. */
final class Loops {
    /** Unrolling a longer loop would only make the plan deep. */
    static final int MAX_UNROLLED_OPS = 64;

    private Loops() {}

    /** How many rounds the loop has, or 0 if that is not fixed or, with those of the loops inside it, too many. */
    static int times(RepeatStep<?> step) {
        long times = rounds(step);
        if (times == 0) {
            return 0;
        }
        long copies = times;
        for (RepeatStep<?> inner :
                TraversalHelper.getStepsOfAssignableClassRecursively(RepeatStep.class, step.getRepeatTraversal())) {
            copies = LongMath.saturatedMultiply(copies, rounds(inner));
        }
        return copies == 0 || copies > MAX_UNROLLED_OPS ? 0 : (int) times;
    }

    private static long rounds(RepeatStep<?> step) {
        return step.getRepeatTraversal() != null && step.getUntilTraversal() instanceof LoopTraversal<?> until
                ? Math.max(0, until.getMaxLoops())
                : 0;
    }

    /**
     * TinkerPop's loop merges equal traversers between its rounds. That keeps a long one from taking exponential time,
     * and shows wherever order or bulk does. So a plan may stand in for it only where it is free to merge too.
     */
    static boolean mayMerge(Translator rounds) {
        return rounds.shape() != Shape.VALUE && rounds.mayRearrange();
    }

    static @Nullable List<Op> read(RepeatStep<?> step, Translator parent) {
        int times = times(step);
        Translator round = new Translator(parent.shape(), parent.context());
        if (times == 0
                || !mayMerge(parent)
                || !round.appendAllButLast(step.getRepeatTraversal())
                || !mayMerge(round)
                || round.shape() != parent.shape()
                || Forks.holdsState(round.ops())) {
            return null;
        }
        if (step.getEmitTraversal() == null) {
            return round.ops().size() * times > MAX_UNROLLED_OPS
                    ? null
                    : ImmutableList.copyOf(Iterables.concat(Collections.nCopies(times, round.ops())));
        }
        List<Op> emit =
                step.getEmitTraversal() instanceof TrueTraversal ? List.of() : round.planOf(step.getEmitTraversal());
        // Tested first, the last round's results come twice.
        return emit == null || step.untilFirst || parent.shape() != Shape.VERTEX
                ? null
                : List.of(new Rounds(round.plan(false), times, Check.of(emit), step.emitFirst));
    }
}
