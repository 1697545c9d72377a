package dev.cardea.optimizer;

import dev.cardea.catalog.Kind;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Ordering;
import dev.cardea.optimizer.flow.Slice;
import dev.cardea.query.Condition;
import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.SortKey;
import java.util.ArrayList;
import java.util.List;

/** What a graph step is to yield: the results of a query, less the first {@code skip}. */
record Selection(GraphCentricQuery query, long skip) {
    /**
     * Takes a condition, an order by keys and a range off the start of a plan, as far as they are there.
     *
     * @param byIds whether the step has ids, whose elements come in the ids' order
     */
    static Selection takeFrom(List<Op> plan, Kind kind, boolean byIds) {
        Condition condition = plan.isEmpty() ? null : Keep.conditionOf(plan.get(0));
        if (condition != null) {
            plan.remove(0);
        }
        List<SortKey> order =
                !byIds && !plan.isEmpty() && plan.get(0) instanceof Ordering ordering ? ordering.sortKeys() : null;
        if (order != null) {
            plan.remove(0);
        }
        Slice slice = !plan.isEmpty() && plan.get(0) instanceof Slice first ? first : null;
        if (slice != null) {
            plan.remove(0);
        }
        return new Selection(
                new GraphCentricQuery(
                        kind,
                        condition == null ? Condition.always() : condition,
                        order == null ? List.of() : order,
                        slice == null ? GraphCentricQuery.NO_LIMIT : slice.high()),
                slice == null ? 0 : slice.low());
    }

    boolean isSliced() {
        return skip > 0 || query.limit() != GraphCentricQuery.NO_LIMIT;
    }

    /** What there is to say of it, for a step's text. */
    List<Object> describe() {
        List<Object> parts = new ArrayList<>();
        if (!query.condition().isAlways()) {
            parts.add(query.condition().conjuncts());
        }
        if (!query.order().isEmpty()) {
            parts.add("order" + query.order());
        }
        if (isSliced()) {
            parts.add(new Slice(skip, query.limit()));
        }
        return parts;
    }
}
