package dev.cardea.query;

import com.google.common.primitives.Ints;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.IndexDef;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/** Which labels a condition allows. */
final class Labels {
    private Labels() {}

    /** The labels that pass every conjunct that names labels outright, or null if none does. */
    static int @Nullable [] allowedBy(List<Condition> conjuncts, Dictionary labels) {
        int[] allowed = null;
        for (Condition conjunct : conjuncts) {
            int[] named = namedBy(conjunct, labels);
            if (named != null) {
                allowed = allowed == null
                        ? named
                        : Arrays.stream(allowed)
                                .filter(label -> Ints.contains(named, label))
                                .toArray();
            }
        }
        return allowed;
    }

    /** The labels that pass, if the condition is no more than a list of labels. */
    static int @Nullable [] namedBy(Condition condition, Dictionary labels) {
        Collection<?> names = condition instanceof Condition.Label label ? operandsOfEquality(label.predicate()) : null;
        if (names == null) {
            return null;
        }
        int[] numbers = new int[names.size()];
        int count = 0;
        for (Object name : names) {
            int number = name instanceof String text ? labels.find(text) : Dictionary.UNKNOWN;
            if (number != Dictionary.UNKNOWN && !Ints.contains(numbers, number)) {
                numbers[count++] = number;
            }
        }
        return count == numbers.length ? numbers : Arrays.copyOf(numbers, count);
    }

    /** The operands of {@code eq} or {@code within}; null for any other predicate. */
    static @Nullable Collection<?> operandsOfEquality(P<?> predicate) {
        Object test = ByInstant.plain(predicate);
        if (test == Compare.eq) {
            return Collections.singleton(predicate.getValue());
        }
        return test == Contains.within && predicate.getValue() instanceof Collection<?> operands ? operands : null;
    }

    /** Whether an index holds every element with an allowed label. */
    static boolean coveredBy(IndexDef index, int @Nullable [] allowed) {
        return index.label() == IndexDef.ANY_LABEL
                || (allowed != null && allowed.length == 1 && allowed[0] == index.label());
    }
}
