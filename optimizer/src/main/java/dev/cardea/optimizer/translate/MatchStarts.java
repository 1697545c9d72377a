package dev.cardea.optimizer.translate;

import dev.cardea.query.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;

/** Reads what a {@code match()} asks of the element that it starts from. */
public final class MatchStarts {
    private MatchStarts() {}

    /** Conditions that cannot throw, and that an unlabelled element must pass for the step to have a result for it. */
    public static List<Condition> of(Step<?, ?> step) {
        if (!(step instanceof MatchStep<?, ?> match) || match.getConnective() != ConnectiveStep.Connective.AND) {
            return List.of();
        }
        Optional<String> start = Optional.of(MatchStep.Helper.computeStartLabel(match.getGlobalChildren()));
        List<Condition> conditions = new ArrayList<>();
        for (Traversal.Admin<?, ?> pattern : match.getGlobalChildren()) {
            if (pattern.getStartStep() instanceof MatchStep.MatchStartStep first
                    && first.getSelectKey().equals(start)) {
                Step<?, ?> filter = first.getNextStep();
                for (Condition condition = Conditions.of(filter);
                        condition != null && !condition.mayThrow();
                        condition = Conditions.of(filter)) {
                    conditions.add(condition);
                    filter = filter.getNextStep();
                }
            }
        }
        return conditions;
    }
}
