package dev.cardea.draft;

import dev.cardea.catalog.Kind;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The elements that postings point to, as they are now. */
public final class PostedRows implements Rows {
    private final Draft draft;
    private final Kind kind;
    private final PostingCursor postings;
    private final @Nullable LongPredicate sieve;

    public PostedRows(Draft draft, Kind kind, PostingCursor postings) {
        this(draft, kind, postings, null);
    }

    /** @param sieve which elements are worth reading, by number; null for all */
    public PostedRows(Draft draft, Kind kind, PostingCursor postings, @Nullable LongPredicate sieve) {
        this.draft = draft;
        this.kind = kind;
        this.postings = postings;
        this.sieve = sieve;
    }

    @Override
    public @Nullable ElementRow next() {
        while (postings.next()) {
            ElementRow row = sieve == null || sieve.test(postings.first()) ? read() : null;
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    private @Nullable ElementRow read() {
        if (kind == Kind.EDGE) {
            return draft.edge(EdgeRow.addressedBy(postings.block(), postings.index()));
        }
        if (sieve == null && draft.changeOf(kind, postings.first()) == null) {
            postings.prefetch(Slots.Part.ROW);
        }
        return draft.vertex(postings.first());
    }
}
