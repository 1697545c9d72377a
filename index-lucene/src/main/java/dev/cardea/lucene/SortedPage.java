package dev.cardea.lucene;

import dev.cardea.search.Field;
import dev.cardea.search.Filter;
import dev.cardea.search.Hits;
import dev.cardea.search.Sort;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One page in the order of a field. Where a segment has few matches, all are visited. Where it has many, the field's
 * values are visited in order, a window at a time, and tested against the query until the page is full.
 */
final class SortedPage {
    /** Visiting this many matches costs about what one window does. */
    private static final int FEW_MATCHES = 1024;

    private static final int WINDOW_GROWTH = 4;

    private final Matches matches;
    private final Sort sort;
    private final @Nullable Hit after;
    private final int size;

    /** One more than the page, to tell whether another follows. */
    private final int wanted;

    private final List<Hit> page = new ArrayList<>();

    /** The parts of the filter that every match passes and that test the sort field. */
    private final List<Filter> conditions = new ArrayList<>();

    SortedPage(Matches matches, Filter filter, Sort sort, @Nullable Hit after, int size) {
        this.matches = matches;
        this.sort = sort;
        this.after = after;
        this.size = size;
        this.wanted = size + 1;
        gatherConditions(filter);
    }

    Hits read() throws IOException {
        Comparator<BytesRef> values = sort.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
        Comparator<Hit> order = Comparator.<Hit, @Nullable BytesRef>comparing(Hit::value, Comparator.nullsFirst(values))
                .thenComparingLong(Hit::id);
        for (LeafReaderContext segment : matches.segments()) {
            ScorerSupplier all = matches.weight().scorerSupplier(segment);
            if (all != null) {
                new SegmentSearch(segment).run(all);
                page.sort(order);
                page.subList(Math.min(wanted, page.size()), page.size()).clear();
            }
        }
        long[] ids = page.stream().limit(size).mapToLong(Hit::id).toArray();
        return new Hits(ids, page.size() > size ? page.get(size - 1) : null);
    }

    private void gatherConditions(Filter filter) {
        if (filter instanceof Filter.And and) {
            and.parts().forEach(this::gatherConditions);
        } else if (sort.field().equals(testedField(filter))) {
            conditions.add(filter);
        }
    }

    private static @Nullable Field testedField(Filter filter) {
        if (filter instanceof Filter.NumberRange range) {
            return range.field();
        } else if (filter instanceof Filter.KeywordRange range) {
            return range.field();
        }
        return filter instanceof Filter.Prefix prefix ? prefix.field() : null;
    }

    /** Within a segment, the order of documents is the order of ids. */
    private record Candidate(long key, int doc) implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            return key != other.key ? Long.compare(key, other.key) : Integer.compare(doc, other.doc);
        }
    }

    private final class SegmentSearch {
        private final LeafReaderContext segment;
        private final LeafReader reader;
        private final SortKeys keys;
        private final PriorityQueue<Candidate> best = new PriorityQueue<>(Comparator.reverseOrder());
        private final Candidate start;

        /** The keys still to be visited. */
        private long from;

        private long to;

        SegmentSearch(LeafReaderContext segment) throws IOException {
            this.segment = segment;
            reader = segment.reader();
            keys = SortKeys.of(reader, sort);
            start = after == null
                    ? new Candidate(SortKeys.MISSING, 0)
                    : new Candidate(keys.keyOf(after.value()), Layout.firstDocAfter(reader, after.id()));
            from = start.key();
            to = page.size() == wanted ? keys.keyOf(page.get(size).value()) : Long.MAX_VALUE;
            if (keys.isSingleValued()) {
                for (Filter condition : conditions) {
                    narrowTo(condition);
                }
            }
        }

        void run(ScorerSupplier all) throws IOException {
            boolean everyMatchHasAValue = from > SortKeys.MISSING || !conditions.isEmpty() || keys.isComplete();
            if (everyMatchHasAValue && all.cost() > FEW_MATCHES) {
                visitWindows(all.cost());
            }
            if (from <= to && best.size() < wanted) {
                visit(all.get(Long.MAX_VALUE).iterator(), to);
            }
            List<Candidate> inDocOrder = new ArrayList<>(best);
            inDocOrder.sort(Comparator.comparingInt(Candidate::doc));
            NumericDocValues ids = DocValues.getNumeric(reader, Layout.ID);
            for (Candidate candidate : inDocOrder) {
                page.add(new Hit(keys.valueOf(candidate.key()), Layout.idOf(ids, candidate.doc())));
            }
        }

        private void narrowTo(Filter condition) throws IOException {
            if (condition instanceof Filter.NumberRange range) {
                narrowTo(NumberKeys.bytesOf(range.least()), NumberKeys.bytesOf(range.most()));
            } else if (condition instanceof Filter.KeywordRange range) {
                narrowTo(
                        new BytesRef(range.least()),
                        range.most() == null ? TermSpanQuery.endOf("") : new BytesRef(range.most()));
            } else if (condition instanceof Filter.Prefix prefix) {
                narrowTo(new BytesRef(prefix.prefix()), TermSpanQuery.endOf(prefix.prefix()));
            }
        }

        private void narrowTo(BytesRef least, BytesRef most) throws IOException {
            from = Math.max(from, keys.keyOf(sort.descending() ? most : least));
            to = Math.min(to, keys.keyOf(sort.descending() ? least : most));
        }

        /** Gives up, leaving the rest, once a window would cost as much as visiting every match. */
        private void visitWindows(long matchCount) throws IOException {
            for (long count = 2L * wanted;
                    from <= to && best.size() < wanted && count < matchCount;
                    count *= WINDOW_GROWTH) {
                long end = Math.min(to, keys.windowEnd(from, count));
                DocIdSetIterator window = keys.docsBetween(from, end);
                // Told how few documents it will be asked about, a range tests them in place of listing its own.
                Scorer scorer = Objects.requireNonNull(matches.weight().scorerSupplier(segment))
                        .get(window.cost());
                visit(ConjunctionUtils.intersectIterators(List.of(window, scorer.iterator())), end);
                if (end == to) {
                    to = SortKeys.MISSING;
                    from = Long.MAX_VALUE;
                } else {
                    from = end + 1;
                }
            }
        }

        /** A document with several values turns up in several windows, and counts in the one that holds its key. */
        private void visit(DocIdSetIterator docs, long end) throws IOException {
            SortKeys.Cursor cursor = keys.cursor();
            Bits live = reader.getLiveDocs();
            for (int doc = docs.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = docs.nextDoc()) {
                long key = cursor.keyOf(doc);
                if (key < from
                        || key > end
                        || (key == start.key() && doc < start.doc())
                        || !Matches.isLive(live, doc)) {
                    continue;
                }
                if (best.size() < wanted) {
                    best.add(new Candidate(key, doc));
                } else if (key < best.element().key()) {
                    best.remove();
                    best.add(new Candidate(key, doc));
                }
            }
        }
    }
}
