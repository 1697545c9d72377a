package dev.cardea.query;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import dev.cardea.catalog.IndexDef;
import dev.cardea.draft.Draft;
import dev.cardea.draft.ElementChange;
import dev.cardea.draft.Elements;
import dev.cardea.draft.IndexTerms;
import dev.cardea.draft.Rows;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.indexer.MixedIndexes;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** One run of a plan: its rows, and what they cost. */
public final class Execution implements Rows {
    private final Draft draft;
    private final MixedIndexes mixedIndexes;
    private final GraphCentricQuery query;
    private final Access access;
    private final Predicate<ElementRow> condition;
    private final Consumer<Execution> whenDone;
    private final Rows rows;
    private long left;
    private long read;
    private long discarded;

    /**
     * @param skip how many of the first rows to leave out
     * @param whenDone hears when the rows have run out
     */
    Execution(
            Draft draft,
            MixedIndexes mixedIndexes,
            GraphCentricQuery query,
            Access access,
            long skip,
            Consumer<Execution> whenDone) {
        this.draft = draft;
        this.mixedIndexes = mixedIndexes;
        this.query = query;
        this.access = access;
        this.whenDone = whenDone;
        condition =
                RowFilters.of(query.condition(), query.kind(), draft.catalog().names());
        left = query.limit() - skip;
        rows = skip > 0 && ExactRanges.hold(draft.catalog(), access, query)
                ? IndexRows.skipping(draft, (Access.ByIndex) access, query, skip)
                        .filter(this::passes)
                : Rows.skip(open(access, null), skip);
    }

    @Override
    public @Nullable ElementRow next() {
        if (left <= 0) {
            return null;
        }
        ElementRow row = rows.next();
        left = row == null ? 0 : left - 1;
        if (left == 0) {
            finish();
        }
        return row;
    }

    /** The same rows for several threads, if none has been read and it is a long scan of a draft without changes. */
    public @Nullable SharedScan shared() {
        return access instanceof Access.Scan scan
                        && left == GraphCentricQuery.NO_LIMIT
                        && query.order().isEmpty()
                        && draft.revision() == 0
                        && estimated() >= SharedScan.LEAST_ROWS
                ? new SharedScan(
                        this, scan.labels(), draft.head().numbers().vertices().get())
                : null;
    }

    /** Runs part of its access, and counts that part's rows as its own. */
    Execution part(Draft own, Access part) {
        return new Execution(own, mixedIndexes, query, part, 0, this::count);
    }

    private synchronized void count(Execution part) {
        read += part.read;
        discarded += part.discarded;
    }

    void finish() {
        whenDone.accept(this);
    }

    public GraphCentricQuery query() {
        return query;
    }

    public Access access() {
        return access;
    }

    /** How many rows the planner expects the access to yield, limit aside. */
    public long estimated() {
        return new Planner(draft, mixedIndexes, query, true).estimate(access);
    }

    public long read() {
        return read;
    }

    public long discarded() {
        return discarded;
    }

    private boolean passes(ElementRow row) {
        draft.heap().step();
        if ((++read & 0xFF) == 0 && Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
        boolean passes = condition.test(row);
        discarded += passes ? 0 : 1;
        return passes;
    }

    /** The elements of an access that pass the condition, each once and in the query's order. */
    private Rows open(Access from, @Nullable LongPredicate sieve) {
        if (from instanceof Access.ByIndex byIndex) {
            return IndexRows.open(draft, byIndex, query, sieve, this::passes);
        }
        if (from instanceof Access.Scan scan) {
            int[] labels = scan.labels();
            return sorted(
                    labels == null
                            ? Elements.withLabel(draft, query.kind(), Slots.EVERY_LABEL, scan.from(), scan.to())
                            : Rows.concat(Arrays.stream(labels)
                                    .mapToObj(label ->
                                            Elements.withLabel(draft, query.kind(), label, scan.from(), scan.to()))
                                    .toList()
                                    .iterator()));
        }
        if (from instanceof Access.ByIds byIds) {
            return sorted(Ids.findStored(draft, query.kind(), byIds.ids()));
        }
        if (from instanceof Access.Intersection both) {
            return open(both.driver(), IndexRows.numbers(draft, both.sieve(), Integer.MAX_VALUE)::contains);
        }
        List<Rows> streams = new ArrayList<>();
        if (from instanceof Access.Union union) {
            union.branches().forEach(branch -> streams.add(open(branch, sieve)));
        } else if (from instanceof Access.BySearch search) {
            MixedIndex index = mixedIndexes.find(search.index());
            long newest = draft.head().numbers().of(query.kind()).get();
            Supplier<Rows> fromStore = () -> open(new Planner(draft, mixedIndexes, query, false).plan(), sieve)
                    .filter(row -> row.number() <= newest);
            long[] own = ownChanges(search.index());
            LongHashSet unindexed = LongHashSet.from(own);
            streams.add(new SearchRows(
                    draft,
                    query,
                    search,
                    index == null ? null : index.view(draft.base().sequence()),
                    number -> !unindexed.contains(number) && (sieve == null || sieve.test(number)),
                    this::passes,
                    fromStore));
            streams.add(sorted(Elements.byNumbers(draft, query.kind(), own)));
        }
        return new MultiDistinctOrderedIterator(
                streams, query.order(), draft.catalog().names());
    }

    /** The elements whose documents the transaction has changed so far. */
    private long[] ownChanges(IndexDef index) {
        LongArrayList numbers = new LongArrayList(0);
        synchronized (draft) {
            for (ElementChange change : draft.changes()) {
                if (change.element().kind() == index.kind()
                        && IndexTerms.differ(index, change.before(), change.after())) {
                    numbers.add(change.element().number());
                }
            }
        }
        return numbers.toArray();
    }

    private Rows sorted(Rows candidates) {
        Rows passing = candidates.filter(this::passes);
        return query.order().isEmpty()
                ? passing
                : new RowOrder(query.order(), draft.catalog().names()).sort(passing, query.limit());
    }
}
