package dev.cardea.optimizer.translate;

import dev.cardea.query.ByInstant;
import dev.cardea.query.Condition;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Reads filter steps that test only an element's own id, label and properties. */
public final class Conditions {
    private Conditions() {}

    /** Null if the step is anything else. */
    public static @Nullable Condition of(Step<?, ?> step) {
        Class<?> type = step.getClass();
        if (type == HasStep.class) {
            return ofContainers(((HasStep<?>) step).getHasContainers());
        }
        if (type == TraversalFilterStep.class) {
            return ofChild(((TraversalFilterStep<?>) step).getFilterTraversal());
        }
        if (type == NotStep.class) {
            Condition part = ofChild(((NotStep<?>) step).getLocalChildren().get(0));
            return part == null ? null : new Condition.Not(part);
        }
        if (type == OrStep.class || type == AndStep.class) {
            List<Condition> parts = Nulls.mapAll(((ConnectiveStep<?>) step).getLocalChildren(), Conditions::ofChild);
            return parts == null ? null : type == OrStep.class ? new Condition.Or(parts) : Condition.all(parts);
        }
        return null;
    }

    private static @Nullable Condition ofContainers(List<HasContainer> containers) {
        List<Condition> parts = Nulls.mapAll(containers, Conditions::ofContainer);
        return parts == null ? null : Condition.all(parts);
    }

    private static @Nullable Condition ofContainer(HasContainer container) {
        String key = container.getKey();
        P<?> predicate = container.getPredicate();
        if (container.getClass() != HasContainer.class || key == null || predicate == null) {
            return null;
        }
        if (key.equals(T.label.getAccessor())) {
            return new Condition.Label(predicate);
        }
        return key.equals(T.id.getAccessor())
                ? new Condition.Id(predicate)
                : new Condition.Has(key, ByInstant.extend(predicate));
    }

    /** Filters, and then perhaps the values of one key, and then perhaps one test of those. */
    static @Nullable Condition ofChild(Traversal.Admin<?, ?> child) {
        List<Condition> parts = new ArrayList<>(2);
        for (Step<?, ?> step = Steps.plainStartOf(child); step != null; step = Steps.after(step)) {
            boolean last = step.getClass() == PropertiesStep.class;
            Condition part = last ? ofValues((PropertiesStep<?>) step) : of(step);
            if (part == null) {
                return null;
            }
            parts.add(part);
            if (last) {
                break;
            }
        }
        return parts.isEmpty() ? null : Condition.all(parts);
    }

    private static @Nullable Condition ofValues(PropertiesStep<?> values) {
        String key = values.getPropertyKeys().length == 1 ? values.getPropertyKeys()[0] : null;
        if (key == null) {
            return null;
        }
        Step<?, ?> test = Steps.after(values);
        if (test == null) {
            return new Condition.Exists(key);
        }
        boolean tested = Steps.after(test) == null
                && test.getClass() == IsStep.class
                && values.getReturnType() == PropertyType.VALUE;
        return tested ? new Condition.Has(key, ByInstant.extend(((IsStep<?>) test).getPredicate())) : null;
    }
}
