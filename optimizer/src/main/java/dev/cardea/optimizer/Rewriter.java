package dev.cardea.optimizer;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Iterables;
import dev.cardea.catalog.Kind;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Shape;
import dev.cardea.optimizer.path.Route;
import dev.cardea.optimizer.translate.Routes;
import dev.cardea.optimizer.translate.Steps;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/** Finds the runs of steps in a traversal and its children, and replaces each by its plan. */
final class Rewriter {
    private final Survey survey;
    private final boolean fuses;
    /** Whether an order has been asked for by the steps seen so far. */
    private boolean ordered;

    /** @param mayHideSteps false to fold only into the graph steps */
    Rewriter(Survey survey, boolean mayHideSteps) {
        this.survey = survey;
        this.fuses = mayHideSteps && !(survey.has(Trait.ASKS_FOR_OTHER_END) && survey.has(Trait.MINDS_BULK));
    }

    void rewrite(Traversal.Admin<?, ?> root) {
        rewrite(root, true);
    }

    /** @param alone whether the traversal gets all its input at once, and nothing looks into it for barriers */
    private void rewrite(Traversal.Admin<?, ?> traversal, boolean alone) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        boolean looped = false;
        for (int i = 0; i < steps.size(); i++) {
            Step<?, ?> step = steps.get(i);
            looped |= step.getClass() == RepeatStep.class;
            if (step.getClass() == FusedStep.class) {
                refuseReuseUnderPath((FusedStep<?, ?>) step);
            } else if (looped
                    && alone
                    && step instanceof RangeGlobalStep<?> range
                    && range.getHighRange() >= 0
                    && !survey.has(Trait.IMPURE)
                    && !survey.has(Trait.PROFILES)) {
                traversal.addStep(i++, new EnoughStep<>(traversal, range.getHighRange()));
            } else if (step.getClass() == GraphStep.class && ((GraphStep<?, ?>) step).getIds() != null) {
                i = foldIntoGraphStep(traversal, i, alone);
            } else if (!(fuses
                    && !survey.has(Trait.FOREIGN)
                    && (fuseFromHop(traversal, i, alone) || searchForPaths(traversal, i)))) {
                rewriteChildren(step);
            }
        }
    }

    private static void refuseReuseUnderPath(FusedStep<?, ?> planned) {
        boolean path = TraversalHelper.anyStepRecursively(
                step -> step.getRequirements().contains(TraverserRequirement.PATH),
                TraversalHelper.getRootTraversal(planned.getTraversal()));
        checkState(
                !(path && planned.shortensPaths()),
                "A child traversal that has run before cannot be used again where the path is needed; build it anew, or clone it before its first use");
    }

    private void rewriteChildren(Step<?, ?> step) {
        if (!(step instanceof TraversalParent parent)) {
            return;
        }
        ordered |= survey.has(Trait.ORDERS) && Survey.of(step).has(Trait.ORDERS);
        for (Traversal.Admin<?, ?> child : parent.getLocalChildren()) {
            if (Steps.hasSteps(child)) {
                rewrite(child, !(step instanceof Grouping<?, ?, ?> grouping && grouping.getValueTraversal() == child));
            }
        }
        for (Traversal.Admin<?, ?> child : parent.getGlobalChildren()) {
            if (Steps.hasSteps(child)) {
                rewrite(child, false);
            }
        }
        if (step instanceof RepeatStep<?> loop) {
            HeapWatchStep.guard(loop);
        }
    }

    /** Returns the place of the last step that it has put in. */
    private int foldIntoGraphStep(Traversal.Admin<?, ?> traversal, int place, boolean alone) {
        GraphStep<?, ?> original = (GraphStep<?, ?>) Steps.of(traversal).get(place);
        boolean start = original.isStartStep() && traversal.isRoot();
        Kind kind = original.returnsVertex() ? Kind.VERTEX : Kind.EDGE;
        RunOfSteps.Reach reach = !start ? RunOfSteps.Reach.CONDITIONS : fuses ? reach() : RunOfSteps.Reach.QUERY;
        RunOfSteps run = new RunOfSteps(
                Shape.of(kind), original, new RunOfSteps.Allowance(reach, alone, !survey.has(Trait.IMPURE), gathers()));
        run.extend(Steps.of(traversal), place + 1);
        Step<?, ?> next = Steps.of(traversal).get(place + run.length()).getNextStep();
        if (start && !survey.has(Trait.IMPURE)) {
            run.narrowFor(next);
        }
        List<Op> plan = run.plan(next);
        CardeaGraphStep<?, ?> graphStep = new CardeaGraphStep<>(
                original, Selection.takeFrom(plan, kind, original.getIds().length > 0), survey.has(Trait.WRITES));
        remove(traversal, place, run.length() + 1);
        traversal.addStep(place, graphStep);
        ordered |= run.orders();
        if (plan.isEmpty()) {
            run.labels().forEach(graphStep::addLabel);
            return place;
        }
        insert(traversal, place + 1, new FusedStep<>(traversal, plan, true, run, false), run);
        return place + 1;
    }

    private boolean fuseFromHop(Traversal.Admin<?, ?> traversal, int place, boolean alone) {
        Class<?> type = Steps.of(traversal).get(place).getClass();
        if (type != VertexStep.class && type != RepeatStep.class) {
            return false;
        }
        RunOfSteps run = new RunOfSteps(
                Shape.VERTEX, null, new RunOfSteps.Allowance(reach(), alone, !survey.has(Trait.IMPURE), gathers()));
        run.extend(Steps.of(traversal), place);
        if (run.length() == 0) {
            return false;
        }
        List<Op> plan =
                run.plan(Steps.of(traversal).get(place + run.length() - 1).getNextStep());
        boolean compares = Iterables.any(
                Steps.of(traversal).subList(place, place + run.length()),
                step -> step.getRequirements().contains(TraverserRequirement.SIDE_EFFECTS));
        remove(traversal, place, run.length());
        ordered |= run.orders();
        insert(traversal, place, new FusedStep<>(traversal, plan, false, run, compares), run);
        return true;
    }

    private boolean searchForPaths(Traversal.Admin<?, ?> traversal, int place) {
        Step<?, ?> step = Steps.of(traversal).get(place);
        Route route = step.getClass() == RepeatStep.class && !survey.has(Trait.IMPURE) && !survey.has(Trait.PROFILES)
                ? Routes.of((RepeatStep<?>) step)
                : null;
        if (route != null) {
            Steps.replace(traversal, place, new PathSearchStep<>(traversal, route));
        }
        return route != null;
    }

    /** A path needs each hop's result, and a profile is read hop by hop. */
    private RunOfSteps.Reach reach() {
        return survey.has(Trait.PROFILES)
                ? RunOfSteps.Reach.QUERY
                : survey.has(Trait.READS_PATH) ? RunOfSteps.Reach.FILTERS : RunOfSteps.Reach.ANY;
    }

    private boolean gathers() {
        return !ordered && !survey.has(Trait.MINDS_BULK) && !survey.has(Trait.READS_PATH);
    }

    private static void insert(Traversal.Admin<?, ?> traversal, int place, Step<?, ?> step, RunOfSteps run) {
        run.labels().forEach(step::addLabel);
        traversal.addStep(place, step);
    }

    private static void remove(Traversal.Admin<?, ?> traversal, int from, int count) {
        for (int i = from + count - 1; i >= from; i--) {
            traversal.removeStep(i);
        }
    }
}
