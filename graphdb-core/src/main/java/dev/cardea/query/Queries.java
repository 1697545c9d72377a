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
        Access access = plan(draft, query);
        String advice = forceIndex && access instanceof Access.Scan ? Advice.forScan(query, draft.catalog()) : null;
        if (advice != null) {
            throw new CardeaException(FORCE_INDEX.key() + " is set. " + advice);
        }
        return new Execution(draft, mixedIndexes, query, access, adviser);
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

    /** How many elements pass a condition, if it names only labels and so the maintained counts can tell. */
    public static OptionalLong countByLabel(Draft draft, Kind kind, Condition condition) {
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
