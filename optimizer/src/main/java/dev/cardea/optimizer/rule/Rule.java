package dev.cardea.optimizer.rule;

import dev.cardea.catalog.Kind;
import dev.cardea.optimizer.flow.Apply;
import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Degree;
import dev.cardea.optimizer.flow.Ends;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Modulator;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Ordering;
import dev.cardea.optimizer.flow.PropertyMap;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.Slice;
import dev.cardea.query.Condition;
import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.SortKey;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** Replaces two neighbouring ops by something that gives the same results sooner. */
public enum Rule {
    /** Two tests of a row are one. */
    JOIN_CONDITIONS(Keep.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            Condition earlier = Keep.conditionOf(first);
            Condition later = earlier == null ? null : Keep.conditionOf(second);
            return earlier == null || later == null
                    ? null
                    : List.of(new Keep(new Check.OfRow(Condition.all(List.of(earlier, later)))));
        }
    },

    /** A test that cannot throw goes before what is dearer and does not depend on what else is there. */
    TEST_ROWS_FIRST(Keep.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            Condition condition = Keep.conditionOf(second);
            boolean passable = (first instanceof Keep && Keep.conditionOf(first) == null)
                    || (first instanceof Ordering order && order.limit() == GraphCentricQuery.NO_LIMIT);
            return passable && condition != null && !condition.mayThrow() ? List.of(second, first) : null;
        }
    },

    /** A hop tests its edges itself, perhaps with an index. */
    TEST_EDGES_IN_HOP(Keep.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            Condition condition = Keep.conditionOf(second);
            if (!(first instanceof Hop hop
                            && hop.toEdges()
                            && hop.edges().order().isEmpty())
                    || condition == null) {
                return null;
            }
            return List.of(hop.withEdges(GraphCentricQuery.of(
                    Kind.EDGE, Condition.all(List.of(hop.edges().condition(), condition)))));
        }
    },

    /** Edges that lead straight on to their far ends need not be results. */
    HOP_THROUGH_EDGES(Ends.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            return first instanceof Hop hop && hop.toEdges() && isFarEnd(hop, second)
                    ? List.of(hop.toNeighbours())
                    : null;
        }
    },

    /** A count of a hop's results is a sum of degrees. */
    COUNT_BY_DEGREE(Reduce.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            return first instanceof Hop hop && hop.isPlain() && second.equals(Reduce.COUNT)
                    ? List.of(new Degree(hop.direction(), hop.labels()), second)
                    : null;
        }
    },

    /** A limit goes before a map that has a value for every item, and so may reach an order. */
    LIMIT_BEFORE_MAP(Slice.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            boolean total = first instanceof Apply apply
                    && (apply.modulator() instanceof Modulator.Token
                            || apply.modulator() instanceof Modulator.Projection
                            || apply.modulator() instanceof PropertyMap);
            return total ? List.of(second, first) : null;
        }
    },

    /** An order need keep no more than the limit after it. */
    TOP_K(Slice.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            return first instanceof Ordering order && second instanceof Slice slice && slice.high() < order.limit()
                    ? List.of(new Ordering(order.by(), order.descending(), slice.high()), second)
                    : null;
        }
    },

    /** The first edges of all are among the first of their own vertices, which an index may list. */
    TOP_K_IN_HOP(Ordering.class) {
        @Override
        @Nullable
        List<Op> apply(Op first, Op second) {
            if (!(first instanceof Hop hop
                    && hop.toEdges()
                    && second instanceof Ordering order
                    && order.limit() < hop.edges().limit())) {
                return null;
            }
            List<SortKey> keys = order.sortKeys();
            return keys == null
                    ? null
                    : List.of(
                            hop.withEdges(
                                    new GraphCentricQuery(Kind.EDGE, hop.edges().condition(), keys, order.limit())),
                            second);
        }
    };

    private static final Rule[] ALL = values();

    /** The kind of the second op, so that most pairs need not be put to most rules. */
    private final Class<? extends Op> trigger;

    Rule(Class<? extends Op> trigger) {
        this.trigger = trigger;
    }

    /** Null where it does not hold. */
    abstract @Nullable List<Op> apply(Op first, Op second);

    /** Applies rules to a plan until none holds. */
    public static void applyAll(List<Op> ops) {
        int second = 1;
        while (second < ops.size()) {
            Op later = ops.get(second);
            List<Op> better = null;
            for (int i = 0; better == null && i < ALL.length; i++) {
                better = ALL[i].trigger == later.getClass() ? ALL[i].apply(ops.get(second - 1), later) : null;
            }
            if (better == null) {
                second++;
            } else {
                ops.subList(second - 1, second + 1).clear();
                ops.addAll(second - 1, better);
                second = Math.max(1, second - 1);
            }
        }
    }

    static boolean isFarEnd(Hop hop, Op op) {
        return op instanceof Ends ends
                && (ends.direction() == null
                        || (hop.direction() != Direction.BOTH
                                && ends.direction() == hop.direction().opposite()));
    }
}
