package dev.cardea.structure;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ConstantTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValue;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AbstractAddEdgeStepPlaceholder;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AbstractMergeElementStepPlaceholder;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConstantStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeElementStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IoStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SackStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SideEffectStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Settles what a traversal's arguments mean on a Cardea graph, and so is no optimisation: an element belongs to the
 * traversal's transaction, a merge's maps are checked alike whether they are literals or variables, and the file of
 * {@code io()} may hold whatever the graph can. A new vertex gets all its properties or is not made.
 */
@SuppressWarnings("ReferenceEquality") // What needs no change comes back as the same object.
public final class ArgumentStrategy extends AbstractTraversalStrategy<TraversalStrategy.DecorationStrategy>
        implements TraversalStrategy.DecorationStrategy {
    private static final long serialVersionUID = 1L;
    private static final ArgumentStrategy INSTANCE = new ArgumentStrategy();

    private ArgumentStrategy() {}

    public static ArgumentStrategy instance() {
        return INSTANCE;
    }

    @Override
    public Set<Class<? extends DecorationStrategy>> applyPrior() {
        return Set.of(SideEffectStrategy.class, SackStrategy.class);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if (traversal.isRoot() && traversal.getGraph().orElse(null) instanceof GraphView graph) {
            adopt(traversal.getSideEffects(), graph);
            TraversalHelper.applyTraversalRecursively(each -> settleSteps(each, graph), traversal);
        }
    }

    /** All that there is to do for a traversal whose steps neither write nor bring in elements. */
    public static void adoptSideEffects(Traversal.Admin<?, ?> root) {
        if (root.getGraph().orElse(null) instanceof GraphView graph) {
            adopt(root.getSideEffects(), graph);
        }
    }

    private static void settleSteps(Traversal.Admin<?, ?> traversal, GraphView graph) {
        WholeElementStep.insertInto(traversal);
        for (int i = 0; i < traversal.getSteps().size(); i++) {
            Step<?, ?> step = traversal.getSteps().get(i);
            Step<?, ?> settled = settled(step, graph);
            if (settled != step) {
                TraversalHelper.copyLabels(step, settled, false);
                traversal.removeStep(i);
                traversal.addStep(i, settled);
            }
        }
    }

    private static Step<?, ?> settled(Step<?, ?> step, GraphView graph) {
        if (step instanceof ConstantStep<?, ?> constant) {
            Object own = Handles.adopted(constant.getConstant(), graph);
            return own == constant.getConstant() ? step : new ConstantStep<>(step.getTraversal(), own);
        }
        if (step instanceof InjectStep<?> inject && inject.getInjections() != null) {
            List<?> given = Arrays.asList(inject.getInjections());
            List<?> own = (List<?>) requireNonNull(Handles.adopted(given, graph));
            return own == given ? step : new InjectStep<>(step.getTraversal(), own.toArray());
        }
        if (step instanceof AbstractAddEdgeStepPlaceholder<?> addEdge) {
            adoptVariable(addEdge.getFromWithGValue(), graph, addEdge::addFrom);
            adoptVariable(addEdge.getToWithGValue(), graph, addEdge::addTo);
        } else if (step instanceof AbstractMergeElementStepPlaceholder<?, ?> merge && merge.isParameterized()) {
            // TinkerPop checks literals as the traversal is built, but variables only if the merge comes to create.
            MergeElementStep.validateStaticNoOverrides(merge.getMergeTraversal(), merge.getOnCreateTraversal());
        }
        return step.getClass() == IoStep.class ? new CardeaIoStep<>((IoStep<?>) step) : step;
    }

    private static void adoptVariable(@Nullable Object end, GraphView graph, Consumer<Traversal.Admin<?, ?>> replace) {
        if (end instanceof GValue<?> variable) {
            Object own = Handles.adopted(variable.get(), graph);
            if (own != variable.get()) {
                replace.accept(new ConstantTraversal<>(own));
            }
        }
    }

    private static void adopt(TraversalSideEffects sideEffects, GraphView graph) {
        for (String key : List.copyOf(sideEffects.keys())) {
            if (sideEffects.getSupplier(key) instanceof ConstantSupplier<Object> given) {
                sideEffects.register(key, new ConstantSupplier<>(Handles.adopted(given.get(), graph)), null);
            }
        }
        if (sideEffects.getSackInitialValue() instanceof ConstantSupplier<Object> given) {
            sideEffects.setSack(
                    new ConstantSupplier<>(Handles.adopted(given.get(), graph)),
                    sideEffects.getSackSplitter(),
                    sideEffects.getSackMerger());
        }
    }
}
