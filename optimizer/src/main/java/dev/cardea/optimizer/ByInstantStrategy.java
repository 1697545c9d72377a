package dev.cardea.optimizer;

import dev.cardea.optimizer.translate.Steps;
import dev.cardea.query.ByInstant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.PredicateTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AllStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AnyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NoneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.javatuples.Pair;

/**
 * Makes filters compare a {@code Date}, an {@code Instant} and an {@code OffsetDateTime} with each other by the moment
 * that they name. This is part of what a traversal means, so it is no optimisation.
 */
@SuppressWarnings("ReferenceEquality") // What needs no extension comes back as the same object.
public final class ByInstantStrategy extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
        implements TraversalStrategy.FinalizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final ByInstantStrategy INSTANCE = new ByInstantStrategy();

    private ByInstantStrategy() {}

    public static ByInstantStrategy instance() {
        return INSTANCE;
    }

    /** Whether it may change a step of this class. */
    static boolean concerns(Class<?> type) {
        return Stream.of(
                        HasStep.class,
                        BranchStep.class,
                        IsStep.class,
                        WherePredicateStep.class,
                        AllStep.class,
                        AnyStep.class,
                        NoneStep.class)
                .anyMatch(kind -> kind.isAssignableFrom(type));
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        for (int i = 0; i < steps.size(); i++) {
            Step<?, ?> step = steps.get(i);
            if (step instanceof HasStep<?> has) {
                extend(has);
                continue;
            }
            if (step instanceof BranchStep<?, ?, ?> branch) {
                extend(branch);
                continue;
            }
            Step<?, ?> extended = step instanceof IsStep<?> is
                    ? extended(is)
                    : step.getClass() == WherePredicateStep.class
                            ? extended((WherePredicateStep<?>) step)
                            : extendedListFilter(step);
            if (extended != step) {
                TraversalHelper.copyLabels(step, extended, false);
                traversal.removeStep(i);
                traversal.addStep(i, extended);
            }
        }
    }

    private static void extend(HasStep<?> step) {
        List<HasContainer> containers = List.copyOf(step.getHasContainers());
        if (containers.stream().anyMatch(container -> extended(container) != container)) {
            containers.forEach(step::removeHasContainer);
            containers.forEach(container -> step.addHasContainer(extended(container)));
        }
    }

    private static <S, E, M> void extend(BranchStep<S, E, M> step) {
        step.getTraversalOptions().replaceAll(option -> {
            if (!(option.getValue0() instanceof PredicateTraversal<?> pick
                    && pick.getPredicate() instanceof P<?> given)) {
                return option;
            }
            P<?> predicate = ByInstant.extend(given);
            return predicate == given ? option : new Pair<>(new PredicateTraversal<M>(predicate), option.getValue1());
        });
    }

    /** TinkerPop gives no way to the predicate of {@code all()}, {@code any()} or {@code none()} but its field. */
    private static Step<?, ?> extendedListFilter(Step<?, ?> step) {
        if (!(step instanceof AllStep || step instanceof AnyStep || step instanceof NoneStep)) {
            return step;
        }
        try {
            P<?> given = (P<?>) FieldUtils.readDeclaredField(step, "predicate", true);
            P<?> predicate = ByInstant.extend(given);
            if (predicate == given) {
                return step;
            }
            Traversal.Admin<?, ?> traversal = step.getTraversal();
            return step instanceof AllStep
                    ? new AllStep<>(traversal, predicate)
                    : step instanceof AnyStep
                            ? new AnyStep<>(traversal, predicate)
                            : new NoneStep<>(traversal, predicate);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cannot read the predicate of " + step, e);
        }
    }

    private static HasContainer extended(HasContainer container) {
        P<?> predicate = container.getPredicate() == null ? null : ByInstant.extend(container.getPredicate());
        return predicate == container.getPredicate() ? container : new HasContainer(container.getKey(), predicate);
    }

    private static Step<?, ?> extended(IsStep<?> step) {
        P<?> predicate = ByInstant.extend(step.getPredicate());
        return predicate == step.getPredicate() ? step : new IsStep<>(step.getTraversal(), predicate);
    }

    @SuppressWarnings("unchecked") // The predicate holds labels until the step runs.
    private static Step<?, ?> extended(WherePredicateStep<?> step) {
        P<?> given = step.getPredicate().orElseThrow();
        P<?> predicate = ByInstant.extendForAnyOperand(given);
        if (predicate == given) {
            return step;
        }
        WherePredicateStep<?> extended =
                new WherePredicateStep<>(step.getTraversal(), step.getStartKey(), (P<String>) predicate);
        step.getLocalChildren().forEach(extended::modulateBy);
        if (step.getKeepLabels() != null) {
            extended.setKeepLabels(step.getKeepLabels());
        }
        return extended;
    }
}
