package dev.cardea.optimizer.flow;

import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.RowOrder;
import dev.cardea.query.SortKey;
import dev.cardea.query.TopK;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts all its input, leaving out items that lack a value to sort by. Ties keep the order in which they came.
 *
 * @param limit it may leave out results past this many, because a later op would
 */
public record Ordering(List<Modulator> by, List<Boolean> descending, long limit) implements Op {
    private record Entry(
            Item item, @Nullable Origin origin, @Nullable Object[] values) {}

    /** The order as keys of properties, or null if it is not of that kind. */
    public @Nullable List<SortKey> sortKeys() {
        List<SortKey> keys = new ArrayList<>(by.size());
        for (int i = 0; i < by.size(); i++) {
            if (!(by.get(i) instanceof Modulator.OnlyValue value)) {
                return null;
            }
            keys.add(new SortKey(value.key(), descending.get(i)));
        }
        return keys;
    }

    @Override
    public Stage open(Stage input, Flow flow) {
        List<Supplier<@Nullable Object>> values = Modulator.openAll(by, input.item, flow);
        return new Stage(input, new Item(input.item.shape)) {
            private @Nullable Iterator<Entry> sorted;

            @Override
            public boolean next() {
                if (sorted == null) {
                    sorted = sort(input, values, flow).iterator();
                }
                if (!sorted.hasNext()) {
                    return false;
                }
                Entry entry = sorted.next();
                item.copy(entry.item);
                flow.origin = entry.origin;
                return true;
            }

            @Override
            void forget() {
                sorted = null;
            }
        };
    }

    private List<Entry> sort(Stage input, List<Supplier<@Nullable Object>> values, Flow flow) {
        TopK<Entry> kept = new TopK<>(this::compare, Math.max(1, limit));
        Entry probe = new Entry(input.item, null, new Object[values.size()]);
        while (input.next()) {
            if (evaluate(values, probe.values) && kept.admits(probe)) {
                Item copy = new Item(input.item.shape);
                copy.copy(input.item);
                kept.add(new Entry(copy, flow.origin, probe.values.clone()));
            }
        }
        return kept.sorted();
    }

    private static boolean evaluate(List<Supplier<@Nullable Object>> values, @Nullable Object[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = values.get(i).get();
            if (into[i] == Flow.NOTHING) {
                return false;
            }
        }
        return true;
    }

    private int compare(Entry a, Entry b) {
        for (int i = 0; i < a.values.length; i++) {
            int order = RowOrder.compareValues(a.values[i], b.values[i]);
            if (order != 0) {
                return descending.get(i) == order < 0 ? 1 : -1;
            }
        }
        return 0;
    }

    @Override
    public boolean isFilter() {
        return true;
    }

    @Override
    public boolean orders() {
        return true;
    }

    @Override
    public boolean holdsState() {
        return true;
    }

    @Override
    public String toString() {
        return "order"
                + IntStream.range(0, by.size())
                        .mapToObj(i -> by.get(i) + (descending.get(i) ? " desc" : " asc"))
                        .toList()
                + (limit == GraphCentricQuery.NO_LIMIT ? "" : " top " + limit);
    }
}
