package dev.cardea.optimizer;

import dev.cardea.heap.HeapWatch;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/** Watches the heap in a loop that reads no graph, where nothing else would. It passes every traverser on as it is. */
final class HeapWatchStep<S> extends SideEffectStep<S> {
    private static final long serialVersionUID = 1L;

    private transient @Nullable HeapWatch watch;

    private HeapWatchStep(Traversal.Admin<?, ?> traversal) {
        super(traversal);
    }

    /** Puts one at the start of a loop's body, unless that walks edges. */
    static void guard(RepeatStep<?> loop) {
        Traversal.Admin<?, ?> body = loop.getRepeatTraversal();
        if (body != null
                && !TraversalHelper.anyStepRecursively(
                        step -> step instanceof VertexStepContract<?>
                                || step instanceof FusedStep<?, ?>
                                || step instanceof HeapWatchStep<?>,
                        body)) {
            body.addStep(0, new HeapWatchStep<>(body));
        }
    }

    @Override
    protected void sideEffect(Traverser.Admin<S> traverser) {
        if (watch == null) {
            watch = new HeapWatch();
        }
        watch.step();
    }

    @Override
    public HeapWatchStep<S> clone() {
        HeapWatchStep<S> clone = (HeapWatchStep<S>) super.clone();
        clone.watch = null;
        return clone;
    }
}
