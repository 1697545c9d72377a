package dev.cardea.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.indexer.MixedIndexes;
import dev.cardea.layout.Tally;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One round over one snapshot. If it repairs, it mends only the most basic kind of fault that it finds. */
final class Inspection {
    final Findings findings = new Findings();
    final List<String> unchecked = new ArrayList<>();

    private final Snapshot snapshot;
    private final @Nullable Repairs repairs;
    private final List<SearchCheck> searches = new ArrayList<>();
    private final Census census;
    private boolean mended;

    /** @param repairs null to change nothing */
    Inspection(Snapshot snapshot, MixedIndexes mixedIndexes, @Nullable Repairs repairs) {
        this.snapshot = snapshot;
        this.repairs = repairs;
        for (IndexDef definition : snapshot.catalog().mixedIndexes()) {
            MixedIndex index = definition.isMaintained() ? mixedIndexes.find(definition) : null;
            if (index != null) {
                searches.add(new SearchCheck(definition, index, snapshot));
            }
        }
        census = new Census(snapshot, findings, searches);
    }

    long count(Kind kind) {
        return counted(kind).total();
    }

    /** Whether it has changed anything, so that another round is due. */
    boolean hasMended() {
        return mended;
    }

    void run() {
        new Walk(snapshot, census).run();
        Parts.inFlux(snapshot.catalog())
                .filter(IndexDef::isMaintained)
                .forEach(index -> unchecked.add("The index '" + index.name() + "' is still being built"));
        if (!census.malformedRuns.isEmpty()) {
            unchecked.add("Nothing else can be compared while some rows are unreadable");
            mend(with -> census.malformedRuns.forEach(with::wipe));
            return;
        }
        if (!census.miscountedRuns.isEmpty()) {
            mend(with -> census.miscountedRuns.forEach(with::recount));
        }
        // The two ends of edges come first: mending them may bring an edge back, and with it the reason for its
        // entries.
        Set<Long> parts = census.unbalancedParts();
        compare(Sets.filter(parts, part -> part == Parts.INCOMING));
        compare(Sets.filter(parts, part -> part != Parts.INCOMING));
        if (!mended) {
            EnumSet.allOf(Kind.class).forEach(this::compareCounts);
        }
        if (!mended) {
            searches.forEach(this::compare);
        }
    }

    private void compare(Set<Long> parts) {
        if (!mended && !parts.isEmpty()) {
            new Walk(snapshot, new Differences(snapshot, parts, findings, entry -> mend(with -> with.mend(entry))))
                    .run();
            mend(Repairs::flush);
        }
    }

    private void compareCounts(Kind kind) {
        Tally stored = snapshot.head().tally(kind);
        if (!stored.agreesWith(counted(kind))) {
            findings.add(
                    "The " + kind.noun() + " counts, in all or by label, are wrong",
                    stored.total() + " recorded and " + count(kind) + " found");
            mend(with -> with.correct(kind, stored, counted(kind)));
        }
    }

    private void compare(SearchCheck search) {
        String name = "The search index '" + search.definition.name() + "' ";
        AtomicBoolean differs = new AtomicBoolean();
        boolean finished = search.compare((fault, example) -> {
            findings.add(name + fault, example);
            differs.set(true);
        });
        if (differs.get()) {
            mend(unused -> search.index.rebuild());
        }
        if (!finished) {
            RuntimeException trouble = search.index.trouble();
            unchecked.add(name + "is out of use"
                    + (trouble == null ? " until it has caught up" : ": " + trouble.getMessage()));
        }
    }

    private Tally counted(Kind kind) {
        return requireNonNull(census.tallies.get(kind));
    }

    private void mend(Consumer<Repairs> correction) {
        if (repairs != null && !census.truthIsDamaged) {
            mended = true;
            correction.accept(repairs);
        }
    }
}
