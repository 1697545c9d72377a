package dev.cardea.optimizer.translate;

import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Shape;
import dev.cardea.optimizer.path.Route;
import dev.cardea.query.Condition;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.jspecify.annotations.Nullable;

/** Reads a loop that looks for simple paths to a goal. */
public final class Routes {
    private Routes() {}

    /** Null unless it is {@code repeat(HOP.simplePath()).until(CONDITION)}, with any tests of rows that cannot throw. */
    public static @Nullable Route of(RepeatStep<?> step) {
        if (step.getRepeatTraversal() == null
                || step.getEmitTraversal() != null
                || step.getUntilTraversal() == null
                || step.untilFirst) {
            return null;
        }
        Condition goal = Conditions.ofChild(step.getUntilTraversal());
        Step<?, ?> first = Steps.plainStartOf(step.getRepeatTraversal());
        if (goal == null || goal.mayThrow() || first == null || first.getClass() != VertexStep.class) {
            return null;
        }
        List<Op> plan = planWithoutCheck(first);
        Condition passable =
                plan.size() == 1 ? Condition.always() : plan.size() == 2 ? Keep.conditionOf(plan.get(1)) : null;
        if (passable == null
                || passable.mayThrow()
                || !(plan.get(0) instanceof Hop hop)
                || hop.toEdges()
                || hop.edges().condition().mayThrow()) {
            return null;
        }
        boolean withEdges = ((VertexStep<?>) first).returnsEdge();
        return new Route(Hop.of(hop.direction(), hop.labels(), withEdges).withEdges(hop.edges()), passable, goal);
    }

    /** The ops of a loop's body but for its {@code simplePath()}; none unless that sees the vertex which a round ends at. */
    private static List<Op> planWithoutCheck(Step<?, ?> first) {
        Translator round = new Translator(Shape.VERTEX, new Translator.Context(false, true, key -> false));
        boolean checked = false;
        // The last step is the loop's own.
        for (Step<?, ?> step = first; step != null && Steps.after(step) != null; step = Steps.after(step)) {
            if (!checked && isSimplePath(step) && round.shape() == Shape.VERTEX) {
                checked = true;
            } else if ((checked && Conditions.of(step) == null) || !round.append(step)) {
                return List.of();
            }
        }
        return checked ? round.plan(false) : List.of();
    }

    private static boolean isSimplePath(Step<?, ?> step) {
        return step instanceof PathFilterStep<?> filter && filter.isSimple() && isOfWholePath(filter);
    }

    static boolean isOfWholePath(PathFilterStep<?> filter) {
        return filter.getFromLabel() == null
                && filter.getToLabel() == null
                && filter.getLocalChildren().isEmpty();
    }
}
