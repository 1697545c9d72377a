package dev.cardea.query;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongScatterSet;
import dev.cardea.catalog.Names;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges streams that are each in a query's order into one in that order, with each element once. It holds one element
 * of each stream, and reads a stream only when its last element has been used.
 */
public final class MultiDistinctOrderedIterator implements Rows {
    private record Head(RowOrder.Keyed keyed, Rows rest) {}

    private final RowOrder order;
    private final PriorityQueue<Head> heads;
    private final Deque<Rows> unread;
    private final LongHashSet seen = new LongScatterSet();
    private final boolean ordered;

    /** @param sortKeys empty if any order will do, and then the streams are read one after another */
    public MultiDistinctOrderedIterator(List<Rows> streams, List<SortKey> sortKeys, Names names) {
        ordered = !sortKeys.isEmpty();
        order = new RowOrder(sortKeys, names);
        heads = new PriorityQueue<>(Math.max(1, streams.size()), (a, b) -> order.compare(a.keyed, b.keyed));
        unread = new ArrayDeque<>(streams);
    }

    @Override
    public @Nullable ElementRow next() {
        ElementRow row = nextOfAny();
        while (row != null && !seen.add(row.number())) {
            row = nextOfAny();
        }
        return row;
    }

    private @Nullable ElementRow nextOfAny() {
        while (!unread.isEmpty()) {
            ElementRow row = unread.getFirst().next();
            if (row != null && !ordered) {
                return row;
            }
            Rows stream = unread.removeFirst();
            if (row != null) {
                heads.add(new Head(requireNonNull(order.keyed(row)), stream));
            }
        }
        Head first = heads.poll();
        if (first == null) {
            return null;
        }
        unread.addFirst(first.rest);
        return first.keyed.row();
    }
}
