package dev.cardea.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.draft.Draft;
import dev.cardea.draft.PostingCursor;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.indexer.MixedIndexes;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the access that reads the fewest rows. It keeps no statistics: labels have exact counts, and a range of an
 * index is counted by hopping over its blocks, up to a cap and only when there is a choice to make.
 */
public final class Planner {
    private static final long FIRST_CAP = 512;
    private static final long LIMITED_CAP = 4096;
    private static final long FULL_CAP = 65_536;

    /** What asking a search backend costs, in rows read from the store. */
    private static final long SEARCH_COST = 1000;

    /** A backend cannot count for free, so a search is taken to keep one element in this many. */
    private static final long SEARCH_SELECTIVITY = 20;

    private final Draft draft;
    private final MixedIndexes mixedIndexes;
    private final GraphCentricQuery query;
    private final boolean searching;

    /** @param searching false to plan with the store alone */
    Planner(Draft draft, MixedIndexes mixedIndexes, GraphCentricQuery query, boolean searching) {
        this.draft = draft;
        this.mixedIndexes = mixedIndexes;
        this.query = query;
        this.searching = searching;
    }

    Access plan() {
        List<Condition> conjuncts = query.condition().conjuncts();
        return plan(conjuncts, conjuncts);
    }

    /** @param splittable the conjuncts whose {@code or()} may become a union; splitting them all would multiply out */
    private Access plan(List<Condition> conjuncts, List<Condition> splittable) {
        Catalog catalog = draft.catalog();
        Set<Object> ids = Ids.passing(conjuncts);
        if (ids != null) {
            return new Access.ByIds(ids);
        }
        int[] labels = Labels.allowedBy(conjuncts, catalog.names().labels(query.kind()));
        List<Access> candidates = new ArrayList<>(2);
        for (IndexDef index : catalog.storedIndexes(query.kind())) {
            if (index.shape() instanceof IndexDef.Composite && isUsable(index, labels)) {
                Access.ByIndex access = IndexMatcher.match(catalog, index, Fields.EMPTY, conjuncts, query.order());
                if (access != null && isUniqueLookup(access)) {
                    return access;
                } else if (access != null) {
                    candidates.add(access);
                }
            }
        }
        for (Condition conjunct : splittable) {
            if (conjunct instanceof Condition.Or or) {
                addUnion(or, conjuncts, candidates);
            }
        }
        for (IndexDef index : searching ? catalog.mixedIndexes() : List.<IndexDef>of()) {
            MixedIndex mixed = index.kind() == query.kind()
                            && isUsable(index, labels)
                            && SearchMatcher.mayServe(catalog, index, query, conjuncts)
                    ? mixedIndexes.find(index)
                    : null;
            Access access = mixed == null
                    ? null
                    : SearchMatcher.match(catalog, index, mixed.documents(), query, conjuncts, labels);
            if (access != null && requireNonNull(mixed).serves(draft.base().sequence())) {
                candidates.add(access);
            }
        }
        return choose(new Access.Scan(labels), candidates);
    }

    private static boolean isUsable(IndexDef index, int @Nullable [] labels) {
        return index.state() instanceof IndexDef.Enabled && Labels.coveredBy(index, labels);
    }

    private static boolean isUniqueLookup(Access.ByIndex access) {
        return access.index().isUnique()
                && access.index().keys().size() == 1
                && access.ranges().size() == 1
                && access.ranges().get(0).point();
    }

    private void addUnion(Condition.Or or, List<Condition> conjuncts, List<Access> candidates) {
        List<Access> branches = new ArrayList<>(or.parts().size());
        for (Condition part : or.parts()) {
            List<Condition> together = new ArrayList<>(part.conjuncts());
            for (Condition other : conjuncts) {
                if (!(other instanceof Condition.Or)) {
                    together.add(other);
                }
            }
            Access branch = plan(together, part.conjuncts());
            if (branch instanceof Access.Scan scan
                    && (scan.labels() == null
                            || part.conjuncts().stream().noneMatch(Condition.Label.class::isInstance))) {
                return;
            }
            branches.add(branch);
        }
        candidates.add(new Access.Union(branches));
    }

    private Access choose(Access.Scan scan, List<Access> candidates) {
        if (candidates.isEmpty()) {
            return scan;
        }
        long scanned = estimate(scan, 0);
        Access only = candidates.get(0);
        if (candidates.size() == 1 && 2 * scanned >= total() && (narrows(only) || (isOrdered(only) && isLimited()))) {
            return only;
        }
        long cap = FIRST_CAP;
        long[] rows = estimateAll(candidates, cap);
        if (Math.min(Longs.min(rows), scanned) > cap) {
            cap = Math.min(scanned, isLimited() ? LIMITED_CAP : FULL_CAP);
            rows = estimateAll(candidates, cap);
        }
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] > cap && !(candidates.get(i) instanceof Access.BySearch)) {
                rows[i] = narrows(candidates.get(i)) ? Math.max(rows[i], total() / 4) : Math.max(rows[i], total() + 1);
            }
        }
        long wanted = Math.max(1, Math.min(Longs.min(rows), scanned));
        int best = -1;
        double bestCost = Double.MAX_VALUE;
        for (int i = 0; i < rows.length; i++) {
            Access candidate = candidates.get(i);
            // In order, it can stop at the limit, having passed over the rows that the other conditions discard.
            double read = isOrdered(candidate)
                    ? Math.min((double) rows[i], (double) query.limit() * rows[i] / wanted)
                    : rows[i];
            double cost = read + (candidate instanceof Access.BySearch ? SEARCH_COST : 0);
            if (read <= scanned && cost < bestCost) {
                best = i;
                bestCost = cost;
            }
        }
        return best < 0 ? scan : withSieve(candidates, rows, best, cap);
    }

    /** An index entry is far cheaper to read than an element, so a second index of similar size pays for itself. */
    private Access withSieve(List<Access> candidates, long[] rows, int best, long cap) {
        Access driver = candidates.get(best);
        for (int i = 0;
                i < rows.length && rows[best] > FIRST_CAP && !isLimited() && !(driver instanceof Access.Union);
                i++) {
            if (i != best
                    && candidates.get(i) instanceof Access.ByIndex sieve
                    && sieve.narrows()
                    && rows[i] <= Math.min(cap, 4 * rows[best])
                    && !(driver instanceof Access.ByIndex first
                            && first.index()
                                    .keys()
                                    .contains(sieve.index().keys().get(0)))) {
                return new Access.Intersection(driver, sieve);
            }
        }
        return driver;
    }

    private long[] estimateAll(List<Access> candidates, long cap) {
        return candidates.stream()
                .mapToLong(candidate -> estimate(candidate, cap))
                .toArray();
    }

    /** How many rows an access yields, as far as a count up to {@link #FULL_CAP} can tell. */
    long estimate(Access access) {
        return estimate(access, FULL_CAP);
    }

    private long estimate(Access access, long cap) {
        if (access instanceof Access.Scan scan) {
            int[] labels = scan.labels();
            long rows = labels == null ? total() : 0;
            for (int i = 0; labels != null && i < labels.length; i++) {
                rows += draft.head().tally(query.kind()).withLabel(labels[i]);
            }
            return rows;
        }
        if (access instanceof Access.ByIndex byIndex) {
            long rows = 0;
            PostingCursor postings = new PostingCursor(draft);
            for (int i = 0; i < byIndex.ranges().size() && rows <= cap; i++) {
                TermRange range = byIndex.ranges().get(i);
                rows += postings.open(Slots.index(byIndex.index().id()), range.from(), range.to(), false)
                        .count(cap - rows);
            }
            return rows;
        }
        if (access instanceof Access.Union union) {
            return union.branches().stream()
                    .mapToLong(branch -> estimate(branch, cap))
                    .sum();
        }
        if (access instanceof Access.Intersection both) {
            return estimate(both.driver(), cap);
        }
        return access instanceof Access.ByIds byIds ? byIds.ids().size() : total() / SEARCH_SELECTIVITY;
    }

    private long total() {
        return draft.head().tally(query.kind()).total();
    }

    private boolean isLimited() {
        return query.limit() != GraphCentricQuery.NO_LIMIT;
    }

    private static boolean narrows(Access access) {
        return access instanceof Access.Union union
                ? Iterables.all(union.branches(), Planner::narrows)
                : !(access instanceof Access.ByIndex byIndex) || byIndex.narrows();
    }

    private static boolean isOrdered(Access access) {
        if (access instanceof Access.Union union) {
            return union.branches().stream().allMatch(Planner::isOrdered);
        }
        return access instanceof Access.ByIndex byIndex
                ? byIndex.ordered()
                : access instanceof Access.BySearch search && search.sort() != null;
    }
}
