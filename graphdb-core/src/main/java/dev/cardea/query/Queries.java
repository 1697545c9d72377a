package dev.cardea.query;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import dev.cardea.CardeaException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.Kind;
import dev.cardea.config.Option;
import dev.cardea.draft.Draft;
import dev.cardea.indexer.MixedIndexes;
import dev.cardea.layout.Tally;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plans and runs the queries of one graph. */
public final class Queries {
    public static final Option<Boolean> FORCE_INDEX = Option.flag(
            "query.force-index",
            false,
            "Refuse a query that would scan although an index could serve it, and name that index.");

    private static final Logger LOG = LoggerFactory.getLogger(Queries.class);
    private static final long MANY_ROWS = 10_000;
    private static final long FEW_KEPT_IN = 20;
    private static final int MAX_ADVICE = 1000;
    private static final int FEW = 16;

    private final MixedIndexes mixedIndexes;
    private final boolean forceIndex;
    private final Set<String> advised = ConcurrentHashMap.newKeySet();
    private final Consumer<Execution> adviser = this::advise;
    private final Supplier<Catalog> latestCatalog;

    public Queries(MixedIndexes mixedIndexes, boolean forceIndex, Supplier<Catalog> latestCatalog) {
        this.mixedIndexes = mixedIndexes;
        this.forceIndex = forceIndex;
        this.latestCatalog = latestCatalog;
    }

    public Access plan(Draft draft, GraphCentricQuery query) {
        return new Planner(draft, mixedIndexes, query, true).plan();
    }

    public Execution run(Draft draft, GraphCentricQuery query) {
        return run(draft, query, 0);
    }

    /** @param skip how many of the first rows to leave out; they count towards the limit */
    public Execution run(Draft draft, GraphCentricQuery query, long skip) {
        Access access = plan(draft, query);
        String advice = forceIndex && access instanceof Access.Scan ? Advice.forScan(query, draft.catalog()) : null;
        if (advice != null) {
            throw new CardeaException(FORCE_INDEX.key() + " is set. " + advice);
        }
        return run(draft, query, access, skip);
    }

    /** @param access what {@link #plan} gave */
    public Execution run(Draft draft, GraphCentricQuery query, Access access, long skip) {
        return new Execution(draft, mixedIndexes, query, access, skip, adviser);
    }

    /** The distinct numbers of at least the vertices that pass, if ids list them or an index has only a few for them. */
    public long @Nullable [] fewVertices(Draft draft, Condition condition) {
        Access access = new Planner(draft, mixedIndexes, GraphCentricQuery.of(Kind.VERTEX, condition), false).plan();
        if (access instanceof Access.ByIds byIds) {
            LongArrayList numbers = new LongArrayList();
            Ids.findStored(draft, Kind.VERTEX, byIds.ids()).forEach(row -> numbers.add(row.number()));
            return numbers.toArray();
        }
        LongHashSet numbers = access instanceof Access.ByIndex byIndex ? IndexRows.numbers(draft, byIndex, FEW) : null;
        return numbers == null || numbers.size() > FEW ? null : numbers.toArray();
    }

    /** How many elements pass the condition of a query without order or limit, if that can be told without reading them. */
    public OptionalLong count(Draft draft, GraphCentricQuery query) {
        OptionalLong byLabel = countByLabel(draft, query.kind(), query.condition());
        Access access = byLabel.isPresent() ? null : new Planner(draft, mixedIndexes, query, false).plan();
        return access instanceof Access.ByIndex byIndex && ExactRanges.hold(draft.catalog(), access, query)
                ? OptionalLong.of(IndexRows.count(draft, byIndex))
                : byLabel;
    }

    private static OptionalLong countByLabel(Draft draft, Kind kind, Condition condition) {
        Dictionary names = draft.catalog().names().labels(kind);
        Tally tally = draft.head().tally(kind);
        for (Condition conjunct : condition.conjuncts()) {
            if (Labels.namedBy(conjunct, names) == null) {
                return OptionalLong.empty();
            }
        }
        int[] labels = Labels.allowedBy(condition.conjuncts(), names);
        long count = labels == null ? tally.total() : 0;
        for (int i = 0; labels != null && i < labels.length; i++) {
            count += tally.withLabel(labels[i]);
        }
        return OptionalLong.of(count);
    }

    private void advise(Execution done) {
        if (done.read() >= MANY_ROWS
                && done.access() instanceof Access.Scan
                && (done.read() - done.discarded()) * FEW_KEPT_IN <= done.read()
                && advised.size() < MAX_ADVICE) {
            String advice = Advice.forScan(done.query(), latestCatalog.get());
            if (advice != null && advised.add(advice)) {
                LOG.warn("{}", advice);
            }
        }
    }
}
