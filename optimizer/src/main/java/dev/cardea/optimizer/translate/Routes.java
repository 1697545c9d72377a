package dev.cardea.optimizer.translate;

import com.google.common.collect.Iterables;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Shape;
import dev.cardea.optimizer.path.Route;
import dev.cardea.query.Condition;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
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
        List<Step<?, ?>> body = Steps.plainStepsOf(step.getRepeatTraversal());
        if (goal == null || goal.mayThrow() || body == null || body.get(0).getClass() != VertexStep.class) {
            return null;
        }
        List<Step<?, ?>> rest = new ArrayList<>(body.subList(0, body.size() - 1));
        int check = Iterables.indexOf(rest, Routes::isSimplePath);
        // The check has to see the round's vertex.
        if (check < 0
                || !rest.subList(check + 1, rest.size()).stream().allMatch(later -> Conditions.of(later) != null)
                || !endsAtVertex(rest.subList(0, check))) {
            return null;
        }
        rest.remove(check);
        Translator round = new Translator(Shape.VERTEX, new Translator.Context(false, true, key -> false));
        List<Op> plan = round.appendAll(rest) ? round.plan(false) : List.of();
        Condition passable =
                plan.size() == 1 ? Condition.always() : plan.size() == 2 ? Keep.conditionOf(plan.get(1)) : null;
        if (passable == null
                || passable.mayThrow()
                || !(plan.get(0) instanceof Hop hop)
                || hop.toEdges()
                || hop.edges().condition().mayThrow()) {
            return null;
        }
        boolean withEdges = ((VertexStep<?>) body.get(0)).returnsEdge();
        return new Route(Hop.of(hop.direction(), hop.labels(), withEdges).withEdges(hop.edges()), passable, goal);
    }

    private static boolean endsAtVertex(List<Step<?, ?>> steps) {
        return !((VertexStep<?>) steps.get(0)).returnsEdge()
                || steps.stream()
                        .anyMatch(step -> step instanceof EdgeVertexStep || step instanceof EdgeOtherVertexStep);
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
