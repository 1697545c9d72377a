package dev.cardea.optimizer;

import static com.google.common.base.Preconditions.checkState;

import dev.cardea.catalog.Kind;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Shape;
import dev.cardea.optimizer.path.Route;
import dev.cardea.optimizer.translate.ClosedRun;
import dev.cardea.optimizer.translate.Routes;
import dev.cardea.optimizer.translate.Steps;
import java.util.Arrays;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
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
    private final boolean mayHideSteps;
    private final boolean fuses;
    /** Whether an order has been asked for by the steps seen so far. */
    private boolean ordered;

    /** @param mayHideSteps false to fold only into the graph steps */
    Rewriter(Survey survey, boolean mayHideSteps) {
        this.survey = survey;
        this.mayHideSteps = mayHideSteps;
        this.fuses = mayHideSteps && !(survey.has(Trait.ASKS_FOR_OTHER_END) && survey.has(Trait.MINDS_BULK));
    }

    void rewrite(Traversal.Admin<?, ?> root) {
        // A path through a loop of any length is more than a closed run can keep.
        boolean openPath = survey.has(Trait.OPEN_LOOP) && survey.has(Trait.READS_PATH);
        if (mayHideSteps && survey.has(Trait.LOOKS_BACK) && !survey.has(Trait.PROFILES) && !openPath) {
            closeStart(root);
        }
        rewrite(root, true);
    }

    /** Takes the steps that look back into a {@link ClosedRun}, if that leaves none that would miss what they saw. */
    private void closeStart(Traversal.Admin<?, ?> root) {
        List<Step<?, ?>> steps = Steps.of(root);
        if (!(steps.get(0) instanceof GraphStep<?, ?> start
                && start.getClass() == GraphStep.class
                && start.isStartStep()
                && start.getIds() != null)) {
            return;
        }
        Kind kind = start.returnsVertex() ? Kind.VERTEX : Kind.EDGE;
        ClosedRun run = ClosedRun.of(root, Shape.of(kind));
        if (run == null) {
            return;
        }
        for (Step<?, ?> step : steps.subList(run.length() + 1, steps.size())) {
            Survey later = Survey.of(step);
            boolean looksBack =
                    later.has(Trait.LOOKS_BACK) || later.has(Trait.READS_PATH) || later.has(Trait.ASKS_FOR_OTHER_END);
            if (later.has(Trait.IMPURE) || later.has(Trait.FOREIGN) || (looksBack && !run.isReduced())) {
                return;
            }
        }
        ordered = Op.anyOrders(run.plan());
        Selection selection = Selection.takeFrom(run.plan(), kind, start.getIds().length > 0);
        List<Step<?, ?>> replaced = remove(root, 0, run.length() + 1);
        FusedStep<?, ?> fused =
                new FusedStep<>(root, run.plan(), replaced, true, new FusedStep.Yield(run.isReduced(), false, true));
        if (run.isReduced()) {
            replaced.get(run.length()).getLabels().forEach(fused::addLabel);
        }
        root.addStep(0, new CardeaGraphStep<>(start, selection, false));
        root.addStep(1, fused);
    }

    /** @param alone whether the traversal gets all its input at once, and nothing looks into it for barriers */
    private void rewrite(Traversal.Admin<?, ?> traversal, boolean alone) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        boolean looped = false;
        for (int i = 0; i < steps.size(); i++) {
            Step<?, ?> step = steps.get(i);
            looped |= step.getClass() == RepeatStep.class;
            if (step.getClass() == FusedStep.class) {
                if (!traversal.isRoot()) {
                    refuseReuseUnderPath((FusedStep<?, ?>) step);
                }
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
        // A barrier anywhere in a loop's body makes it take all its input at once, which shows in order and in bulk.
        Rewriter ofBody = (ordered || survey.has(Trait.MINDS_BULK))
                        && step instanceof RepeatStep<?> loop
                        && loop.getRepeatTraversal() != null
                        && TraversalHelper.hasStepOfAssignableClassRecursively(Barrier.class, loop.getRepeatTraversal())
                ? new Rewriter(survey, false)
                : this;
        ordered |= survey.has(Trait.ORDERS) && Survey.of(step).has(Trait.ORDERS);
        for (Traversal.Admin<?, ?> child : parent.getLocalChildren()) {
            if (Steps.hasSteps(child)) {
                rewrite(child, !(step instanceof Grouping<?, ?, ?> grouping && grouping.getValueTraversal() == child));
            }
        }
        for (Traversal.Admin<?, ?> child : parent.getGlobalChildren()) {
            if (Steps.hasSteps(child)) {
                ofBody.rewrite(child, false);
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
        run.extend(Steps.after(original));
        Step<?, ?> next = Steps.of(traversal).get(place + run.length()).getNextStep();
        if (start && !survey.has(Trait.IMPURE)) {
            run.narrowFor(next);
        }
        List<Op> plan = run.plan(next);
        CardeaGraphStep<?, ?> graphStep = new CardeaGraphStep<>(
                original, Selection.takeFrom(plan, kind, original.getIds().length > 0), survey.has(Trait.WRITES));
        List<Step<?, ?>> replaced = remove(traversal, place, run.length() + 1);
        traversal.addStep(place, graphStep);
        ordered |= run.orders();
        if (plan.isEmpty()) {
            run.labels().forEach(graphStep::addLabel);
            return place;
        }
        insert(traversal, place + 1, new FusedStep<>(traversal, plan, replaced, true, run.yields()), run);
        return place + 1;
    }

    private boolean fuseFromHop(Traversal.Admin<?, ?> traversal, int place, boolean alone) {
        Class<?> type = Steps.of(traversal).get(place).getClass();
        if (type != VertexStep.class && type != RepeatStep.class) {
            return false;
        }
        RunOfSteps run = new RunOfSteps(
                Shape.VERTEX, null, new RunOfSteps.Allowance(reach(), alone, !survey.has(Trait.IMPURE), gathers()));
        run.extend(Steps.of(traversal).get(place));
        if (run.length() == 0) {
            return false;
        }
        List<Op> plan =
                run.plan(Steps.of(traversal).get(place + run.length() - 1).getNextStep());
        List<Step<?, ?>> replaced = remove(traversal, place, run.length());
        ordered |= run.orders();
        insert(traversal, place, new FusedStep<>(traversal, plan, replaced, false, run.yields()), run);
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
        if (!run.labels().isEmpty()) {
            run.labels().forEach(step::addLabel);
        }
        traversal.addStep(place, step);
    }

    private static List<Step<?, ?>> remove(Traversal.Admin<?, ?> traversal, int from, int count) {
        Step<?, ?>[] removed = new Step<?, ?>[count];
        for (int i = count - 1; i >= 0; i--) {
            removed[i] = Steps.of(traversal).get(from + i);
            traversal.removeStep(from + i);
        }
        return Arrays.asList(removed);
    }
}
