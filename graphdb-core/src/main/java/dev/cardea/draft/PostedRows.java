package dev.cardea.draft;

import dev.cardea.catalog.Kind;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The elements that postings point to, as they are now. What is not cached is fetched for many postings at once. */
public final class PostedRows implements Rows {
    private static final int MAX_BATCH = 128;

    private final Draft draft;
    private final Kind kind;
    private final PostingCursor postings;
    private final boolean reverse;
    private final LongPredicate sieve;
    private int batch = 8;

    public PostedRows(Draft draft, Kind kind, PostingCursor postings) {
        this(draft, kind, postings, false, number -> true);
    }

    /** @param sieve which elements are worth reading, by number */
    public PostedRows(Draft draft, Kind kind, PostingCursor postings, boolean reverse, LongPredicate sieve) {
        this.sieve = sieve;
        this.draft = draft;
        this.kind = kind;
        this.postings = postings;
        this.reverse = reverse;
    }

    @Override
    public @Nullable ElementRow next() {
        while (postings.next()) {
            ElementRow row;
            if (!sieve.test(postings.first())) {
                continue;
            } else if (kind == Kind.EDGE) {
                row = draft.edge(EdgeRow.addressedBy(postings.block(), postings.index()));
            } else {
                if (!draft.base().isCached(Slots.row(postings.first()))
                        && draft.changeOf(kind, postings.first()) == null) {
                    prefetch();
                }
                row = draft.vertex(postings.first());
            }
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    private void prefetch() {
        long[] slots = new long[Math.min(batch, postings.leftInBlock() + 1)];
        int count = 0;
        for (int i = 0; i < slots.length; i++) {
            long number = postings.block().first(postings.index() + (reverse ? -i : i));
            if (sieve.test(number)) {
                slots[count++] = Slots.row(number);
            }
        }
        draft.base().prefetch(slots, count);
        batch = Math.min(4 * batch, MAX_BATCH);
    }
}
