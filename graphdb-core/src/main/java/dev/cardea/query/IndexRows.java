package dev.cardea.query;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongScatterSet;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.ValueType;
import dev.cardea.draft.Draft;
import dev.cardea.draft.PostedRows;
import dev.cardea.draft.PostingCursor;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Slots;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads ranges of a composite or vertex-centric index. */
final class IndexRows {
    private static final Set<@Nullable ValueType> EXACT_TYPES = EnumSet.of(
            ValueType.INTEGER,
            ValueType.DOUBLE,
            ValueType.FLOAT,
            ValueType.DATE,
            ValueType.INSTANT,
            ValueType.LOCAL_DATE);

    private IndexRows() {}

    /** The elements that pass, each once and in the query's order. */
    static Rows open(
            Draft draft,
            Access.ByIndex access,
            GraphCentricQuery query,
            @Nullable LongPredicate sieve,
            Predicate<ElementRow> test) {
        boolean reverse = access.ordered() && query.order().get(0).descending();
        List<TermRange> ranges = reverse ? Lists.reverse(access.ranges()) : access.ranges();
        boolean stopsAtLimit = access.ordered() || query.order().isEmpty();
        PostingCursor postings = new PostingCursor(draft).expecting(stopsAtLimit ? query.limit() : 0);
        Rows rows;
        if (ranges.size() == 1) {
            rows = new PostedRows(draft, query.kind(), open(postings, access, ranges.get(0), reverse), sieve);
        } else {
            // Every range is read from the index as it is now, whatever is written meanwhile.
            postings.pin(Slots.index(access.index().id()));
            rows = Rows.concat(Iterators.transform(
                    ranges.iterator(),
                    range -> new PostedRows(draft, query.kind(), open(postings, access, range, reverse), sieve)));
        }
        rows = (access.repeats() ? rows.distinct() : rows).filter(test);
        if (query.order().isEmpty()) {
            return rows;
        }
        if (access.ordered()
                && query.order().size() == 1
                && hasExactTerms(draft, query.kind(), query.order().get(0).key())) {
            int key = draft.catalog().names().keys().find(query.order().get(0).key());
            return rows.filter(row -> row.first(key) != Fields.NONE);
        }
        RowOrder order = new RowOrder(query.order(), draft.catalog().names());
        return access.ordered() ? order.sortTies(rows) : order.sort(rows, query.limit());
    }

    /** The elements of an {@link ExactRanges exact range} but for the first, which are not read. */
    static Rows skipping(Draft draft, Access.ByIndex access, GraphCentricQuery query, long skip) {
        boolean reverse = access.ordered() && query.order().get(0).descending();
        PostingCursor postings = open(
                new PostingCursor(draft).expecting(query.limit() - skip),
                access,
                access.ranges().get(0),
                reverse);
        postings.skip(skip);
        return new PostedRows(draft, query.kind(), postings);
    }

    /** The number of elements in an {@link ExactRanges exact range}. */
    static long count(Draft draft, Access.ByIndex access) {
        return open(new PostingCursor(draft), access, access.ranges().get(0), false)
                .count(Long.MAX_VALUE);
    }

    /** Stops once it has more than {@code most}. */
    static LongHashSet numbers(Draft draft, Access.ByIndex access, int most) {
        LongHashSet numbers = new LongScatterSet();
        PostingCursor postings = new PostingCursor(draft);
        for (TermRange range : access.ranges()) {
            for (open(postings, access, range, false); numbers.size() <= most && postings.next(); ) {
                numbers.add(postings.first());
            }
        }
        return numbers;
    }

    @CanIgnoreReturnValue
    private static PostingCursor open(PostingCursor postings, Access.ByIndex access, TermRange range, boolean reverse) {
        return postings.open(Slots.index(access.index().id()), range.from(), range.to(), reverse);
    }

    /** Whether elements that share a key's term tie in Gremlin's order, so that no value need be read to sort them. */
    private static boolean hasExactTerms(Draft draft, Kind kind, String key) {
        KeyRule rule = draft.catalog().key(draft.catalog().names().keys().find(key));
        return rule != null && IndexMatcher.isSingle(kind, rule) && EXACT_TYPES.contains(rule.type());
    }
}
