package dev.cardea.optimizer.flow;

import static java.util.Objects.requireNonNull;

import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_O_Traverser;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Reduction.Arithmetic} in the making. It adds integers itself, because TinkerPop's addition works out types
 * each time, only to find that they stay as they are.
 */
final class RunningArithmetic implements Reduction.Accumulator {
    private final ReducingBarrierStep<Object, Object> step;
    private final Item subject;
    private final Flow flow;
    private final boolean sums;
    private final boolean averages;
    private @Nullable Object reduced;

    /** Of a mean, the latest integers, which {@link #reduced} has yet to include. Their count keeps their sum a long. */
    private long heldSum;

    private int heldCount;

    RunningArithmetic(ReducingBarrierStep<Object, Object> step, Item subject, Flow flow) {
        this.step = step;
        this.subject = subject;
        this.flow = flow;
        sums = (Object) step instanceof SumGlobalStep;
        averages = (Object) step instanceof MeanGlobalStep;
    }

    @Override
    public void add() {
        Object value = requireNonNull(subject.value);
        if (value instanceof Integer term && subject.bulk <= Integer.MAX_VALUE - heldCount) {
            if (averages) {
                heldSum += term * subject.bulk;
                heldCount += (int) subject.bulk;
                return;
            }
            if (sums && addPlainly(term * subject.bulk)) {
                return;
            }
        }
        includeHeld();
        // A bulk that the value's own type cannot hold would widen a sum further than adding does.
        long most = value instanceof Byte ? Byte.MAX_VALUE : value instanceof Short ? Short.MAX_VALUE : Long.MAX_VALUE;
        for (long left = subject.bulk; left > 0; left -= most) {
            flow.tick();
            include(step.projectTraverser(new B_O_Traverser<>(value, Math.min(left, most))));
        }
    }

    @Override
    public void merge(Reduction.Accumulator other) {
        RunningArithmetic part = (RunningArithmetic) other;
        part.includeHeld();
        if (part.reduced != null) {
            include(part.reduced);
        }
    }

    @Override
    public Object result() {
        includeHeld();
        return reduced == null ? Flow.NOTHING : step.generateFinalResult(reduced);
    }

    private boolean addPlainly(long term) {
        long sum = term + (reduced instanceof Integer earlier ? earlier : 0);
        boolean plain = (reduced == null || reduced instanceof Integer) && term == (int) term && sum == (int) sum;
        if (plain) {
            reduced = (int) sum;
        }
        return plain;
    }

    private void includeHeld() {
        if (heldCount > 0) {
            include(new MeanGlobalStep.MeanNumber(heldSum, 1).add(0, heldCount - 1L));
            heldSum = 0;
            heldCount = 0;
        }
    }

    private void include(Object next) {
        reduced = reduced == null ? next : step.getBiOperator().apply(reduced, next);
    }
}
