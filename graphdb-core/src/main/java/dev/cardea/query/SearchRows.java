package dev.cardea.query;

import com.carrotsearch.hppc.LongHashSet;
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
import java.util.ArrayDeque;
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
 * The committed elements that a mixed index leads to, tested and in order. It reads the backend's hits a page at a time,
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
    private final LongHashSet judged = new LongHashSet();
    private final LongHashSet yielded = new LongHashSet();
    private Hits.@Nullable Position position;
    private boolean exhausted;
    private int pageSize;
    private @Nullable Rows fallback;

    /** The sort field of the last hit: no hit to come sorts before it. */
    private @Nullable Object frontier;

    SearchRows(
            Draft draft,
            GraphCentricQuery query,
            Access.BySearch access,
            @Nullable SearchView view,
            @Nullable LongPredicate sieve,
            Predicate<ElementRow> test,
            Supplier<Rows> fromStore) {
        this.draft = draft;
        this.kind = query.kind();
        this.access = access;
        this.view = view;
        this.sieve = sieve == null ? number -> true : sieve;
        this.test = test;
        this.fromStore = fromStore;
        sorted = !query.order().isEmpty();
        tiesMatter = query.order().size() > 1;
        order = new RowOrder(query.order(), draft.catalog().names());
        ready = sorted ? new PriorityQueue<>(order) : new ArrayDeque<>();
        pageSize = sorted && access.sort() == null ? FIRST_PAGE : (int) Math.min(FIRST_PAGE, query.limit()) + 5;
    }

    @Override
    public @Nullable ElementRow next() {
        while (fallback == null && !exhausted && !isNextKnown()) {
            if (view == null || !readPage(view)) {
                fallback = fromStore.get().filter(row -> !yielded.contains(row.number()));
            }
        }
        if (fallback != null) {
            return fallback.next();
        }
        RowOrder.Keyed next = ready.poll();
        if (next == null) {
            return null;
        }
        yielded.add(next.row().number());
        return next.row();
    }

    private boolean isNextKnown() {
        RowOrder.Keyed next = ready.peek();
        if (next == null || !sorted) {
            return next != null;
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
        changed.forEach(numbers -> judge(numbers, false));
        judge(hits.ids(), true);
        position = hits.next();
        exhausted = position == null;
        pageSize = Math.min(MAX_PAGE, 8 * pageSize);
        return true;
    }

    /** @param inOrder whether these are the backend's hits, and so move the frontier unless they have changed */
    private void judge(long[] numbers, boolean inOrder) {
        if (kind == Kind.VERTEX) {
            long[] slots = Arrays.stream(numbers)
                    .filter(number -> !judged.contains(number) && sieve.test(number))
                    .map(Slots::row)
                    .toArray();
            draft.base().prefetch(slots, slots.length);
        }
        for (long number : numbers) {
            boolean committed = judged.add(number) && sieve.test(number) && draft.changeOf(kind, number) == null;
            ElementRow row = committed ? Elements.byNumber(draft, kind, number) : null;
            RowOrder.Keyed keyed = row != null && test.test(row) ? order.keyed(row) : null;
            if (keyed != null) {
                ready.add(keyed);
                frontier = inOrder && access.sort() != null ? fieldOf(keyed.values()[0]) : frontier;
            }
        }
    }
}
