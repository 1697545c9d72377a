package dev.cardea.query;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.Terms;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** Finds what a composite or vertex-centric index can do for a query: equality on leading keys, then a range or an order. */
final class IndexMatcher {
    /** Past this many combinations of listed values, later keys are left to the filter. */
    private static final int MAX_RANGES = 10_000;

    private IndexMatcher() {}

    /**
     * Null if the index may lack some element that the query wants.
     *
     * @param prefix what the terms start with before the first key
     */
    static Access.@Nullable ByIndex match(
            Catalog catalog, IndexDef index, byte[] prefix, List<Condition> conjuncts, List<SortKey> order) {
        List<TermRange> ranges = null;
        boolean narrows = false;
        boolean ordered = false;
        boolean allPoints = true;
        int used = 0;
        for (; used < index.keys().size() && allPoints; used++) {
            int key = index.keys().get(used);
            String name = catalog.names().keys().name(key);
            KeyRule rule = catalog.key(key);
            List<TermRange> own = rangesOf(name, rule, isSingle(index.kind(), rule), conjuncts, order);
            if (own == null || (ranges != null && (long) ranges.size() * own.size() > MAX_RANGES)) {
                break;
            }
            narrows |= own != TermRanges.ANY_VALUE;
            ordered |= !order.isEmpty()
                    && order.get(0).key().equals(name)
                    && (ranges == null || ranges.size() == 1)
                    && sortsAsGremlin(own, rule);
            List<TermRange> longer = new ArrayList<>(own.size());
            for (int i = 0; i < (ranges == null ? 1 : ranges.size()); i++) {
                for (TermRange range : own) {
                    longer.add(
                            range.under(ranges == null ? prefix : ranges.get(i).from()));
                    allPoints &= range.point();
                }
            }
            ranges = longer;
        }
        if (ranges == null) {
            return null;
        }
        boolean repeats = false;
        if (!(allPoints && used == index.keys().size() && ranges.size() == 1)) {
            for (int key : index.keys()) {
                repeats |= !isSingle(index.kind(), catalog.key(key));
            }
        }
        return new Access.ByIndex(index, ranges, narrows, ordered, repeats);
    }

    static boolean isSingle(Kind kind, @Nullable KeyRule rule) {
        return kind == Kind.EDGE || (rule != null && rule.cardinality() == VertexProperty.Cardinality.single);
    }

    /** Ranges in which every wanted element has a value of the key, or null if it need have none. */
    private static @Nullable List<TermRange> rangesOf(
            String key, @Nullable KeyRule rule, boolean single, List<Condition> conjuncts, List<SortKey> order) {
        List<TermRange> ranges = null;
        for (Condition conjunct : conjuncts) {
            if (conjunct instanceof Condition.Has has && has.key().equals(key)) {
                List<TermRange> own = TermRanges.of(has.predicate(), rule == null ? null : rule.type());
                if (ranges == null || ranges == TermRanges.ANY_VALUE) {
                    ranges = own;
                } else if (single) {
                    ranges = TermRanges.intersect(ranges, own);
                } else if (own.stream().allMatch(TermRange::point)) {
                    // Each condition may be met by another of several values, so one of them has to do.
                    ranges = own;
                }
            } else if (ranges == null
                    && conjunct instanceof Condition.Exists exists
                    && exists.key().equals(key)) {
                ranges = TermRanges.ANY_VALUE;
            }
        }
        for (int i = 0; ranges == null && i < order.size(); i++) {
            ranges = order.get(i).key().equals(key) ? TermRanges.ANY_VALUE : null;
        }
        return ranges;
    }

    /** Terms sort as Gremlin does within one type, and across numbers; not across the types of moment. */
    private static boolean sortsAsGremlin(List<TermRange> ranges, @Nullable KeyRule rule) {
        if (ranges.isEmpty() || (rule != null && rule.type() != null)) {
            return true;
        }
        byte family = ranges.get(0).from()[0];
        return ranges != TermRanges.ANY_VALUE
                && ranges.get(ranges.size() - 1).from()[0] == family
                && Terms.sortsAcrossTypes(family);
    }
}
