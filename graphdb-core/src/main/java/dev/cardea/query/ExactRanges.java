package dev.cardea.query;

import com.google.common.primitives.Ints;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.KeyRule;
import dev.cardea.codec.Terms;
import dev.cardea.codec.ValueType;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;

/** Tells when an index's entries are the answer as they stand, so that they can be counted or skipped unread. */
final class ExactRanges {
    private ExactRanges() {}

    /** Whether it reads one range, whose entries are exactly the elements that pass, each once and in order. */
    static boolean hold(Catalog catalog, Access access, GraphCentricQuery query) {
        if (!(access instanceof Access.ByIndex byIndex)
                || byIndex.ranges().size() != 1
                || byIndex.index().keys().size() != 1
                || query.order().size() > (byIndex.ordered() ? 1 : 0)) {
            return false;
        }
        IndexDef index = byIndex.index();
        KeyRule rule = catalog.key(index.keys().get(0));
        ValueType type = rule == null ? null : rule.type();
        if (type == null || !IndexMatcher.isSingle(index.kind(), rule)) {
            return false;
        }
        String key = catalog.names().keys().name(index.keys().get(0));
        boolean compared = false;
        for (Condition conjunct : query.condition().conjuncts()) {
            if (conjunct instanceof Condition.Has has && has.key().equals(key) && isExact(has.predicate(), type)) {
                compared = true;
            } else if (!isLabelOf(index, conjunct, catalog)) {
                return false;
            }
        }
        return compared;
    }

    private static boolean isLabelOf(IndexDef index, Condition conjunct, Catalog catalog) {
        int[] named = Labels.namedBy(conjunct, catalog.names().labels(index.kind()));
        return named != null && Ints.contains(named, index.label());
    }

    /** A comparison within one type, with an operand that shares its term with no other value. */
    private static boolean isExact(P<?> predicate, ValueType type) {
        if (predicate instanceof AndP<?> and) {
            return and.getPredicates().stream().allMatch(part -> isExact(part, type));
        }
        Object operand = predicate.getValue();
        return predicate.getClass() == P.class
                && (Object) predicate.getBiPredicate() instanceof Compare compare
                && compare != Compare.neq
                && operand != null
                && operand.getClass() == type.javaClass()
                && (type == ValueType.INTEGER
                        || type == ValueType.DOUBLE
                        || (type == ValueType.STRING && compare == Compare.eq))
                && Terms.isExact(operand);
    }
}
