package dev.cardea.server.explorer;

import dev.cardea.optimizer.CardeaGraphStep;
import dev.cardea.query.Access;
import dev.cardea.query.Advice;
import dev.cardea.structure.StandardGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/** Notes each traversal's steps once they are optimised, with advice for those that scan. */
final class PlanRecorder extends AbstractTraversalStrategy<TraversalStrategy.VerificationStrategy>
        implements TraversalStrategy.VerificationStrategy {
    private static final long serialVersionUID = 1L;
    private static final int MAX_PLANS = 20;

    /** Ends a traversal that was only to be planned. */
    static final class Planned extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final transient StandardGraph graph;
    private final boolean stops;
    private final transient List<Map<String, ?>> plans = new ArrayList<>();
    private boolean mayWrite;

    PlanRecorder(StandardGraph graph, boolean stops) {
        this.graph = graph;
        this.stops = stops;
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        if (!traversal.isRoot()) {
            return;
        }
        mayWrite |= TraversalHelper.hasStepOfAssignableClassRecursively(Mutating.class, traversal);
        if (plans.size() < MAX_PLANS) {
            plans.add(Map.of(
                    "steps", traversal.getSteps().stream().map(Texts::of).toList(), "advice", advice(traversal)));
        }
        if (stops) {
            throw new Planned();
        }
    }

    boolean mayWrite() {
        return mayWrite;
    }

    List<Map<String, ?>> toJson() {
        return plans;
    }

    private List<String> advice(Traversal.Admin<?, ?> traversal) {
        return TraversalHelper.getStepsOfAssignableClassRecursively(CardeaGraphStep.class, traversal).stream()
                .filter(step -> step.plan() instanceof Access.Scan)
                .flatMap(step -> Stream.ofNullable(
                        Advice.forScan(step.query(), graph.engine().catalog())))
                .distinct()
                .toList();
    }
}
