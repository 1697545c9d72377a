package dev.cardea.optimizer.translate;

import com.google.common.collect.Iterables;
import dev.cardea.optimizer.flow.Modulator;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.Reduction;
import dev.cardea.optimizer.flow.Shape;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MaxGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MinGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;
import org.apache.tinkerpop.gremlin.util.function.ArrayListSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the steps that make one value of many. */
final class Reductions {
    private Reductions() {}

    /** Null for any other step, and for one whose children it does not know. */
    @SuppressWarnings("unchecked") // Gremlin puts any value to any reduction.
    static @Nullable Reduction read(Step<?, ?> step, Translator parent) {
        Class<?> type = step.getClass();
        if (type == CountGlobalStep.class) {
            return Reduction.Simple.COUNT;
        }
        if (type == FoldStep.class) {
            return ((FoldStep<?, ?>) step).getSeedSupplier() instanceof ArrayListSupplier
                    ? Reduction.Simple.FOLD
                    : null;
        }
        if (type == SumGlobalStep.class
                || type == MinGlobalStep.class
                || type == MaxGlobalStep.class
                || type == MeanGlobalStep.class) {
            return parent.shape() == Shape.VALUE
                    ? new Reduction.Arithmetic((ReducingBarrierStep<Object, Object>) step)
                    : null;
        }
        if (type == GroupCountStep.class) {
            Modulator key = parent.onlyModulatorOf((TraversalParent) step);
            return key == null ? null : new Reduction.Grouped(key, List.of(), Reduction.Simple.COUNT);
        }
        return type == GroupStep.class ? readGroup((GroupStep<?, ?, ?>) step, parent) : null;
    }

    private static @Nullable Reduction readGroup(GroupStep<?, ?, ?> step, Translator parent) {
        Modulator key =
                step.getKeyTraversal() == null ? Modulator.Token.SELF : parent.modulatorOf(step.getKeyTraversal());
        List<Op> value = parent.planOf(step.getValueTraversal());
        if (key == null
                || value == null
                || value.isEmpty()
                || !(Iterables.getLast(value) instanceof Reduce last)
                || last.reduction() instanceof Reduction.Grouped) {
            return null;
        }
        List<Op> before = value.subList(0, value.size() - 1);
        return before.stream().anyMatch(Op::holdsState) ? null : new Reduction.Grouped(key, before, last.reduction());
    }
}
