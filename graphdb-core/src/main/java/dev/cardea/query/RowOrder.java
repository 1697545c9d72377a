package dev.cardea.query;

import com.google.common.collect.Iterators;
import dev.cardea.catalog.Names;
import dev.cardea.codec.Terms;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.jspecify.annotations.Nullable;

/** Sorts elements as Gremlin's {@code order().by(key)} does. Ties keep the order in which they came. */
public final class RowOrder implements Comparator<RowOrder.Keyed> {
    private final List<SortKey> sortKeys;
    private final int[] keys;
    private long arrivals;

    /** An element with its sort values. */
    public record Keyed(ElementRow row, Object[] values, long arrival) {}

    public RowOrder(List<SortKey> sortKeys, Names names) {
        this.sortKeys = sortKeys;
        keys = new int[sortKeys.size()];
        Arrays.setAll(keys, i -> names.keys().find(sortKeys.get(i).key()));
    }

    /** Null if the element lacks one of the keys. */
    public @Nullable Keyed keyed(ElementRow row) {
        Object[] values = new Object[keys.length];
        for (int i = 0; i < keys.length; i++) {
            int field = row.only(keys[i], sortKeys.get(i).key());
            if (field == Fields.NONE) {
                return null;
            }

            values[i] = row.value(field);
        }
        return new Keyed(row, values, arrivals++);
    }

    @Override
    public int compare(Keyed a, Keyed b) {
        for (int i = 0; i < keys.length; i++) {
            int order = compareValues(a.values[i], b.values[i]);
            if (order != 0) {
                return sortKeys.get(i).descending() == order < 0 ? 1 : -1;
            }
        }
        return Long.compare(a.arrival, b.arrival);
    }

    /** Gremlin's ascending order, which for two values of a common type is their own. */
    public static int compareValues(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Integer x && b instanceof Integer y) {
            return x.compareTo(y);
        } else if (a instanceof Long x && b instanceof Long y) {
            return x.compareTo(y);
        } else if (a instanceof Double x && b instanceof Double y) {
            return x.compareTo(y);
        } else if (a instanceof String x && b instanceof String y) {
            return x.compareTo(y);
        }
        return Order.asc.compare(a, b);
    }

    /** Reads all the rows when first asked, holding no more than twice the limit, and yields the first in order. */
    public Rows sort(Rows rows, long limit) {
        return Rows.lazily(() -> {
            TopK<Keyed> kept = new TopK<>(this, Math.max(1, limit));
            for (Keyed next = nextKeyed(rows); next != null; next = nextKeyed(rows)) {
                if (kept.admits(next)) {
                    kept.add(next);
                }
            }
            return Rows.of(Iterators.transform(kept.sorted().iterator(), Keyed::row));
        });
    }

    /** Finishes the order of rows that come in the order of their first sort value's term. */
    Rows sortTies(Rows rows) {
        return new Rows() {
            private final PriorityQueue<Keyed> ties = new PriorityQueue<>(1, RowOrder.this);
            private @Nullable Keyed ahead;

            @Override
            public @Nullable ElementRow next() {
                if (!ties.isEmpty()) {
                    return ties.remove().row;
                }
                Keyed first = ahead == null ? nextKeyed(rows) : ahead;
                ahead = null;
                if (first == null || (keys.length == 1 && Terms.isExact(first.values[0]))) {
                    return first == null ? null : first.row;
                }
                byte[] term = Terms.of(first.values[0]);
                ties.add(first);
                for (ahead = nextKeyed(rows);
                        ahead != null
                                && (compareValues(first.values[0], ahead.values[0]) == 0
                                        || Arrays.equals(term, Terms.of(ahead.values[0])));
                        ahead = nextKeyed(rows)) {
                    ties.add(ahead);
                }
                return ties.remove().row;
            }
        };
    }

    private @Nullable Keyed nextKeyed(Rows rows) {
        for (ElementRow row = rows.next(); row != null; row = rows.next()) {
            Keyed keyed = keyed(row);
            if (keyed != null) {
                return keyed;
            }
        }
        return null;
    }
}
