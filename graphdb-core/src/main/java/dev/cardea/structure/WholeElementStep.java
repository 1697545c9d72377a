package dev.cardea.structure;

import dev.cardea.CardeaException;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddVertexStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AddPropertyStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/**
 * Follows {@code addV()} and the {@code property()} steps that TinkerPop does not fold into it. If one of those is refused,
 * it takes the new vertex away again, so that a caller who carries on finds no half-made one.
 */
final class WholeElementStep<S> extends AbstractStep<S, S> {
    private static final long serialVersionUID = 1L;

    WholeElementStep(Traversal.Admin<?, ?> traversal) {
        super(traversal);
    }

    /** Guards each {@code addV()} of a traversal that needs it. */
    static void insertInto(Traversal.Admin<?, ?> traversal) {
        for (int i = 0; i < traversal.getSteps().size(); i++) {
            Step<?, ?> step = traversal.getSteps().get(i);
            int end = i + 1;
            for (Step<?, ?> next = step.getNextStep();
                    step instanceof AddVertexStepContract && next instanceof AddPropertyStepContract;
                    next = next.getNextStep()) {
                end++;
            }
            if (end > i + 1) {
                traversal.addStep(end, new WholeElementStep<>(traversal));
                traversal.addStep(i + 1, new Begun<>(traversal));
            }
        }
    }

    @Override
    protected Traverser.Admin<S> processNextStart() {
        Step<?, ?> earlier = getPreviousStep();
        while (!(earlier instanceof Begun<?> begun)) {
            earlier = earlier.getPreviousStep();
        }
        begun.vertex = null;
        try {
            return starts.next();
        } catch (CardeaException | IllegalArgumentException e) {
            if (begun.vertex != null) {
                begun.vertex.remove();
            }
            throw e;
        }
    }

    /** Notes the vertex that has just been added. */
    private static final class Begun<S> extends SideEffectStep<S> {
        private static final long serialVersionUID = 1L;

        private transient @Nullable Element vertex;

        Begun(Traversal.Admin<?, ?> traversal) {
            super(traversal);
        }

        @Override
        protected void sideEffect(Traverser.Admin<S> traverser) {
            vertex = (Element) traverser.get();
        }
    }
}
