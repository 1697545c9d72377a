package dev.cardea.optimizer;

import dev.cardea.optimizer.translate.Steps;
import dev.cardea.query.ByInstant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;

/** Tells whether steps may test values on a thread other than the caller's. A user's own predicate may not. */
final class Predicates {
    private Predicates() {}

    static boolean runAnywhere(List<Step<?, ?>> steps) {
        return steps.stream().allMatch(Predicates::runsAnywhere);
    }

    private static boolean runsAnywhere(Step<?, ?> step) {
        if (step instanceof HasStep<?> has) {
            return has.getHasContainers().stream().allMatch(container -> runsAnywhere(container.getPredicate()));
        }
        if (step instanceof TraversalParent parent) {
            return Stream.concat(parent.getLocalChildren().stream(), parent.getGlobalChildren().stream())
                    .allMatch(child -> !Steps.hasSteps(child) || runAnywhere(Steps.of(child)));
        }
        return !(step instanceof IsStep<?> is) || runsAnywhere(is.getPredicate());
    }

    private static boolean runsAnywhere(P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            return connective.getPredicates().stream().allMatch(Predicates::runsAnywhere);
        }
        if (predicate instanceof NotP) {
            return runsAnywhere(predicate.negate());
        }
        Object test = ByInstant.plain(predicate);
        return test instanceof Compare
                || test instanceof Contains
                || test instanceof Text
                || test instanceof dev.cardea.attribute.Text;
    }
}
