package dev.cardea.optimizer;

import com.google.common.collect.ImmutableSet;
import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Fork;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Ordering;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.Rounds;
import dev.cardea.optimizer.flow.Shape;
import dev.cardea.optimizer.flow.Slice;
import dev.cardea.optimizer.translate.MatchStarts;
import dev.cardea.optimizer.translate.Steps;
import dev.cardea.optimizer.translate.Translator;
import dev.cardea.query.Condition;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.jspecify.annotations.Nullable;

/** As many consecutive steps as one step can stand in for. */
final class RunOfSteps {
    private final Allowance allowance;
    private final boolean fromGraph;
    private final Translator translator;
    /** The labels of the last step that made new results, and of the filters since. */
    private Set<String> labels = Set.of();

    private int length;
    private int producers;
    private boolean labelledFromBirth;
    private boolean reduced;

    private boolean sliced;
    /** Whether an element may come more than once. */
    private boolean repeats;

    /** How much may follow the graph step or the hop that a run starts with. */
    enum Reach {
        /** Tests of an element's own row. */
        CONDITIONS,
        /** Those, and after a graph step an order by keys and then a range. */
        QUERY,
        /** Whatever adds nothing to a path. */
        FILTERS,
        ANY
    }

    /**
     * @param holdsState whether the run may take in steps that remember earlier traversers
     * @param pure whether nothing minds how many traversers are read, or how they are bulked
     */
    record Allowance(Reach reach, boolean holdsState, boolean pure, boolean gathers) {}

    /** @param graphStep the step that the run follows, or null if it starts with a hop */
    RunOfSteps(Shape input, @Nullable GraphStep<?, ?> graphStep, Allowance allowance) {
        this.allowance = allowance;
        fromGraph = graphStep != null;
        translator = new Translator(input, new Translator.Context(allowance.gathers, allowance.pure, this::isVisible));
        if (graphStep != null) {
            producers = 1;
            addLabels(graphStep);

            repeats = graphStep.getIds().length > 1;
        }
    }

    void extend(@Nullable Step<?, ?> from) {
        for (Step<?, ?> step = from; step != null && !reduced; step = Steps.after(step)) {
            List<Op> ops = translator.read(step);
            if (ops == null || !takes(step, ops)) {
                return;
            }
            translator.append(ops);
            for (int j = 0; j < ops.size(); j++) {
                note(ops.get(j));
            }
            labelledFromBirth |= Steps.isLabelled(step)
                    && ops.size() == 1
                    && !ops.get(0).isFilter()
                    && !(step instanceof BranchStep
                            || step instanceof RepeatStep
                            || step instanceof LocalStep
                            || step instanceof OptionalStep);
            addLabels(step);
            length++;
        }
    }

    /** Leaves out, ahead of time, elements that the step after the run would have no result for. */
    void narrowFor(Step<?, ?> next) {
        if (producers == 1 && labels.isEmpty() && allowance.reach != Reach.QUERY) {
            for (Condition condition : MatchStarts.of(next)) {
                translator.append(List.of(new Keep(new Check.OfRow(condition))));
            }
        }
    }

    private boolean takes(Step<?, ?> step, List<Op> ops) {
        if (producers == 0) {
            // Only a hop tells that the input is vertices.
            return !ops.isEmpty()
                    && ops.get(0) instanceof Hop
                    && (ops.size() == 1 || allowance.reach == Reach.ANY)
                    && (allowance.reach != Reach.QUERY || step instanceof VertexStep);
        }
        for (int i = 0; i < ops.size(); i++) {
            if (!takes(ops.get(i))) {
                return false;
            }
        }
        return !ops.isEmpty() || allowance.reach != Reach.QUERY;
    }

    private boolean takes(Op op) {
        if ((op.holdsState() && !allowance.holdsState)
                || (!allowance.pure && (op instanceof Fork || op instanceof Rounds))) {
            return false;
        }
        // What follows an order must see the writes that earlier results have caused.
        if (!allowance.pure && orders() && !(op instanceof Slice || op instanceof Reduce)) {
            return false;
        }
        // TinkerPop's range reads one traverser more than it needs, and its order merges equal ones.
        boolean onlyGraph = fromGraph && producers == 1;
        if (!allowance.pure
                && ((op instanceof Slice && !onlyGraph) || (op instanceof Ordering && (!onlyGraph || repeats)))) {
            return false;
        }
        return switch (allowance.reach) {
            case CONDITIONS -> Keep.conditionOf(op) != null;
            case QUERY ->
                !sliced
                        && (Keep.conditionOf(op) != null
                                ? !orders()
                                : fromGraph
                                        && (op instanceof Slice
                                                || (op instanceof Ordering order
                                                        && order.sortKeys() != null
                                                        && !orders())));
            case FILTERS -> op.isFilter() || op instanceof Reduce;
            case ANY -> op.isFilter() || op instanceof Reduce || labels.isEmpty();
        };
    }

    private void note(Op op) {
        producers += op.isFilter() ? 0 : 1;
        repeats |= !op.isFilter();

        sliced |= op instanceof Slice;
        if (op instanceof Reduce) {
            reduced = true;
            labels = Set.of();
        }
    }

    private void addLabels(Step<?, ?> step) {
        if (Steps.isLabelled(step)) {
            labels = ImmutableSet.<String>builder()
                    .addAll(labels)
                    .addAll(step.getLabels())
                    .build();
        }
    }

    private boolean isVisible(String key) {
        return !fromGraph && !labels.contains(key);
    }

    /** @param next the step after the run */
    List<Op> plan(Step<?, ?> next) {
        return translator.plan(!(next instanceof EmptyStep) && next instanceof TraversalParent);
    }

    /** How many steps it has taken in. */
    int length() {
        return length;
    }

    Set<String> labels() {
        return labels;
    }

    boolean orders() {
        return translator.isOrdered();
    }

    FusedStep.Yield yields() {
        return new FusedStep.Yield(reduced, labelledFromBirth, producers > 1 && !reduced);
    }
}
