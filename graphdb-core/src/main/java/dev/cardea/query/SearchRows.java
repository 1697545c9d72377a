package dev.cardea.query;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongScatterSet;
import com.google.common.primitives.Longs;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.Rows;
import dev.cardea.indexer.KeyFields;
import dev.cardea.indexer.SearchView;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import dev.cardea.search.Hits;
import dev.cardea.search.Sort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The elements that a mixed index leads to, tested and in order. It reads the backend's hits a page at a time,
 * and after each page the elements that have changed behind the backend's back. If the backend fails, at any point, the
 * store answers in its place.
 */
final class SearchRows implements Rows {
    private static final int FIRST_PAGE = 1000;
    private static final int MAX_PAGE = 10_000;

    private final Draft draft;
    private final Kind kind;
    private final Access.BySearch access;
    private final @Nullable SearchView view;
    private final LongPredicate sieve;
    private final Predicate<ElementRow> test;
    private final Supplier<Rows> fromStore;
    private final RowOrder order;
    private final boolean sorted;
    private final boolean tiesMatter;
    private final Queue<RowOrder.Keyed> ready;
    private final LongHashSet judged = new LongScatterSet();
    private final LongArrayList yielded = new LongArrayList();
    private Hits.@Nullable Position position;
    private boolean exhausted;
    private int pageSize;
    private @Nullable Rows fallback;
    /** In any order, the present page's elements, each of which is read and tested only when its turn comes. */
    private Rows unsorted = Rows.NONE;

    /** The sort field of the last hit: no hit to come sorts before it. */
    private @Nullable Object frontier;

    SearchRows(
            Draft draft,
            GraphCentricQuery query,
            Access.BySearch access,
            @Nullable SearchView view,
            LongPredicate sieve,
            Predicate<ElementRow> test,
            Supplier<Rows> fromStore) {
        this.draft = draft;
        this.kind = query.kind();
        this.access = access;
        this.view = view;
        this.sieve = sieve;
        this.test = test;
        this.fromStore = fromStore;
        sorted = !query.order().isEmpty();
        tiesMatter = query.order().size() > 1;
        order = new RowOrder(query.order(), draft.catalog().names());
        ready = new PriorityQueue<>(order);
        pageSize = sorted && access.sort() == null ? FIRST_PAGE : (int) Math.min(FIRST_PAGE, query.limit()) + 5;
    }

    @Override
    public @Nullable ElementRow next() {
        ElementRow row = unsorted.next();
        while (row == null && fallback == null && !exhausted && !isNextKnown()) {
            if (view == null || !readPage(view)) {
                LongHashSet earlier = new LongHashSet(yielded);
                fallback = fromStore.get().filter(other -> !earlier.contains(other.number()));
            }
            row = unsorted.next();
        }
        if (fallback != null) {
            return fallback.next();
        }
        row = ready.isEmpty() ? row : ready.remove().row();
        if (row != null) {
            yielded.add(row.number());
        }
        return row;
    }

    private boolean isNextKnown() {
        RowOrder.Keyed next = ready.peek();
        if (next == null) {
            return false;
        }
        Sort sort = access.sort();
        Object value = next.values()[0];
        Object field = fieldOf(value);
        if (sort == null || frontier == null || field == null) {
            return false;
        }
        int before = RowOrder.compareValues(field, frontier) * (sort.descending() ? -1 : 1);
        return before < 0 || (before == 0 && !tiesMatter && (value instanceof Integer || value instanceof Date));
    }

    private static @Nullable Object fieldOf(Object value) {
        // Code points of a keyword sort as its UTF-16 units do, for none lies between the surrogates and the planes.
        return value instanceof String ? KeyFields.asKeyword(value) : KeyFields.asNumber(value);
    }

    private boolean readPage(SearchView search) {
        Hits hits = search.page(access.filter(), access.sort(), position, pageSize);
        if (hits == null) {
            return false;
        }
        List<long[]> changed = new ArrayList<>();
        if (!search.changed(changed::add)) {
            return false;
        }
        long[] behind = fresh(Longs.concat(changed.toArray(new long[0][])));
        long[] found = fresh(hits.ids());
        if (sorted) {
            judge(behind, false);
            judge(found, true);
        } else {
            unsorted =
                    Elements.byNumbers(draft, kind, Longs.concat(behind, found)).filter(test);
        }
        position = hits.next();
        exhausted = position == null;
        pageSize = Math.min(MAX_PAGE, 8 * pageSize);
        return true;
    }

    /** Those that have not come before, with their rows ready to be read. */
    private long[] fresh(long[] numbers) {
        LongArrayList fresh = new LongArrayList(numbers.length);
        judged.ensureCapacity(judged.size() + numbers.length);
        for (long number : numbers) {
            if (sieve.test(number) && judged.add(number)) {
                fresh.add(number);
            }
        }
        if (kind == Kind.VERTEX) {
            long[] slots = new long[fresh.size()];
            Arrays.setAll(slots, i -> Slots.row(fresh.get(i)));
            draft.base().prefetch(slots, slots.length);
        }
        return fresh.toArray();
    }

    /** @param inOrder whether these are the backend's hits, and so move the frontier unless they have changed */
    private void judge(long[] numbers, boolean inOrder) {
        Elements.byNumbers(draft, kind, numbers).filter(test).forEach(row -> {
            RowOrder.Keyed keyed = order.keyed(row);
            if (keyed != null) {
                ready.add(keyed);
                boolean moves = inOrder && access.sort() != null && draft.changeOf(kind, row.number()) == null;
                frontier = moves ? fieldOf(keyed.values()[0]) : frontier;
            }
        });
    }
}
