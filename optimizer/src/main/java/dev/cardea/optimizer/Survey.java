package dev.cardea.optimizer;

import com.google.common.collect.Iterables;
import dev.cardea.optimizer.translate.Conditions;
import dev.cardea.optimizer.translate.Steps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConstantStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LambdaMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.javatuples.Pair;
import org.jspecify.annotations.Nullable;

/** The traits of all the steps of a traversal and its children. */
record Survey(int traits) {
    static Survey of(Traversal.Admin<?, ?> root) {
        boolean sack = root.getSideEffects().getSackInitialValue() != null;
        return new Survey(ofSteps(root) | Trait.READS_PATH.when(sack) | mindsBulkIf(sack));
    }

    /** One step and its children. */
    static Survey of(Step<?, ?> step) {
        return new Survey(ofStep(step));
    }

    boolean has(Trait trait) {
        return (traits & trait.bit()) != 0;
    }

    private static int ofSteps(Traversal.Admin<?, ?> traversal) {
        // A function that a user gave to by() or until() may do anything.
        int traits = traversal instanceof LambdaHolder ? Trait.ofClass(LambdaMapStep.class) : 0;
        for (Step<?, ?> step = Steps.first(traversal); step != null; step = Steps.after(step)) {
            traits |= ofStep(step);
        }
        return traits;
    }

    private static int ofStep(Step<?, ?> step) {
        int traits = Trait.ofClass(step.getClass());
        if (step instanceof BranchStep<?, ?, ?> branch) {
            traits |= ofChildren(branch);
        } else if (step instanceof OrderGlobalStep<?, ?> order) {
            traits |= ofChildren(order);
        } else if ((traits & Trait.PARENT.bit()) != 0) {
            TraversalParent parent = (TraversalParent) step;
            List<Traversal.Admin<Object, Object>> local = parent.getLocalChildren();
            for (int i = 0; i < local.size(); i++) {
                traits |= ofLocalChild(local.get(i));
            }
            List<Traversal.Admin<Object, Object>> global = parent.getGlobalChildren();
            for (int i = 0; i < global.size(); i++) {
                traits |= ofSteps(global.get(i));
            }
            traits |= Trait.OPEN_LOOP.when(
                    step instanceof RepeatStep<?> loop && !(loop.getUntilTraversal() instanceof LoopTraversal));
            // The infix and() and or() have yet to be given their operands.
            traits |= Trait.NEEDS_EVERY_STRATEGY.when(step instanceof ConnectiveStep && local.isEmpty());
            // Unlike other parents of local children, this one hands its child the bulk.
            traits |= mindsBulkIf(step instanceof OptionalStep
                    && TraversalHelper.hasStepOfAssignableClassRecursively(Barrier.class, local.get(0)));
        } else if (step instanceof FoldStep<?, ?> fold) {
            traits |= mindsBulkIf(!fold.isListFold());
        } else if (step instanceof EdgeOtherVertexStep) {
            traits |= Trait.ASKS_FOR_OTHER_END.bit() | Trait.READS_PATH.when(!followsHop(step));
        } else if (step instanceof InjectStep<?> inject) {
            traits |= ofArgument(Arrays.asList(inject.getInjections()));
        } else if (step instanceof ConstantStep<?, ?> constant) {
            traits |= ofArgument(constant.getConstant());
        }
        if (step instanceof DedupGlobalStep<?> dedup) {
            traits |= Trait.LOOKS_BACK.when(!dedup.getScopeKeys().isEmpty());
        }

        return traits
                | Trait.HIDDEN_LABEL.when(
                        Steps.isLabelled(step) && Iterables.any(step.getLabels(), Graph.Hidden::isHidden));
    }

    private static int ofLocalChild(Traversal.Admin<?, ?> child) {
        int traits = ofSteps(child);
        // It is run once for a traverser, whatever its bulk.
        return traits | Trait.MINDS_BULK.when((traits & Trait.IMPURE.bit()) != 0);
    }

    /** Its own lists of children are made anew, by streams, each time that they are asked for. */
    private static <S, E, M> int ofChildren(BranchStep<S, E, M> step) {
        int traits = ofLocalChild(step.getBranchTraversal());
        for (Pair<Traversal.Admin<M, ?>, Traversal.Admin<S, E>> option : step.getTraversalOptions()) {
            traits |= ofLocalChild(option.getValue0()) | ofSteps(option.getValue1());
        }
        for (List<Traversal.Admin<S, E>> picked : step.getTraversalPickOptions().values()) {
            for (Traversal.Admin<S, E> child : picked) {
                traits |= ofSteps(child);
            }
        }
        return traits;
    }

    /** Likewise. */
    private static int ofChildren(OrderGlobalStep<?, ?> step) {
        int traits = 0;
        for (Pair<? extends Traversal.Admin<?, ?>, ?> comparator : step.getComparators()) {
            traits |= ofLocalChild(comparator.getValue0());
        }
        return traits;
    }

    /** Whether {@code otherV()} is sure to be fused with the hop before it, and then needs no path. */
    private static boolean followsHop(Step<?, ?> otherEnd) {
        Step<?, ?> step = otherEnd.getPreviousStep();
        while (!Steps.isLabelled(step) && Conditions.of(step) != null) {
            step = step.getPreviousStep();
        }
        return !Steps.isLabelled(step) && step.getClass() == VertexStep.class && ((VertexStep<?>) step).returnsEdge();
    }

    private static int ofArgument(@Nullable Object value) {
        return mayHoldElements(value) ? Trait.FOREIGN.bit() | Trait.UNSETTLED.bit() : 0;
    }

    private static boolean mayHoldElements(@Nullable Object value) {
        if (value instanceof String || value instanceof Number) {
            return false;
        }
        if (value instanceof Map<?, ?> map) {
            return mayHoldElements(map.keySet()) || mayHoldElements(map.values());
        }
        return value instanceof Iterable<?> items
                ? Iterables.any(items, Survey::mayHoldElements)
                : value instanceof Element || value instanceof Property;
    }

    private static int mindsBulkIf(boolean holds) {
        return Trait.IMPURE.when(holds) | Trait.MINDS_BULK.when(holds);
    }
}
