package dev.cardea.backfill;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import com.google.common.math.IntMath;
import dev.cardea.SchemaViolationException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.commit.Committer;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.IndexTerms;
import dev.cardea.draft.PostingCursor;
import dev.cardea.engine.Engine;
import dev.cardea.layout.Head;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * Gives a composite or vertex-centric index the entries of the elements that were there before it.
 *
 * <p>Entries are gathered and sorted in batches while commits go on. Sorted, a batch rewrites each block of the index
 * once, and it is committed in slices so that no other commit waits long. An element whose indexed keys change
 * meanwhile is left out, because the commit that changed them has indexed it.
 */
final class IndexFill {
    /** How many entries one commit adds or removes. */
    static final int SLICE = 8192;

    private static final long BATCH_BYTES =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final int POSTING_BYTES = 100;
    /** So that the progress of a sparse index is saved too. */
    private static final int BATCH_ELEMENTS = 1_000_000;

    private static final int DUPLICATES_NAMED = 5;

    private final Engine engine;
    private final IndexDef index;
    private final long slot;
    private final Sweep sweep;
    private final DoubleConsumer progress;
    private final double resumedAt;
    private final long elements;
    private long swept;
    private long settled;
    private long batchBytes;

    IndexFill(Engine engine, IndexDef index, IndexDef.Building from, DoubleConsumer progress) {
        this.engine = engine;
        this.index = index;
        this.progress = progress;
        slot = Slots.index(index.id());
        sweep = new Sweep(engine, index.kind(), index.label(), from.filledTo());
        Head head = engine.timeline().latest().head();
        resumedAt =
                (double) from.filledTo() / Math.max(1, head.numbers().vertices().get());
        elements = Math.max(1, head.tally(index.kind()).within(index.label()));
    }

    /** Returns once the index is enabled, has failed, or is no longer wanted. */
    void run() {
        try {
            while (!sweep.isDone() && isWanted(engine.catalog())) {
                fillBatch();
            }
        } catch (SchemaViolationException e) {
            engine.committer()
                    .exclusively(draft -> setState(draft, new IndexDef.Failed(requireNonNull(e.getMessage()))));
        }
    }

    private void fillBatch() {
        // Touched only by whoever leads the committer.
        LongHashSet changed = new LongHashSet();
        try (Committer.Watch unused = engine.committer().watch(change -> {
            if (change.element().kind() == index.kind() && IndexTerms.differ(index, change.before(), change.after())) {
                changed.add(change.element().number());
            }
        })) {
            Posting[] gathered = gather().toArray(Posting[]::new);
            PostingSort.sort(gathered);
            List<Posting> batch = Arrays.asList(gathered);
            long settledBefore = settled;
            int slices = Math.max(1, IntMath.divide(batch.size(), SLICE, RoundingMode.UP));
            for (int slice = 1; slice <= slices && isWanted(engine.catalog()); slice++) {
                commit(
                        batch.subList((slice - 1) * SLICE, Math.min(slice * SLICE, batch.size())),
                        changed,
                        slice == slices);
                settled = settledBefore + (swept - settledBefore) * slice / slices;
                report();
            }
        }
    }

    private List<Posting> gather() {
        List<Posting> batch = new ArrayList<>();
        batchBytes = 0;
        while (!sweep.isDone() && hasRoom()) {
            sweep.advance((state, row) -> {
                String tooMany = Constraints.checkCombinations(index, row);
                if (tooMany != null) {
                    throw new SchemaViolationException(tooMany);
                }
                for (byte[] term : IndexTerms.of(index, row)) {
                    batch.add(new Posting(term, row.number(), 0, IndexTerms.payloadOf(row)));
                    batchBytes += POSTING_BYTES + term.length;
                }
                swept++;
                return hasRoom();
            });
            report();
        }
        return batch;
    }

    private boolean hasRoom() {
        return batchBytes < BATCH_BYTES && swept - settled < BATCH_ELEMENTS;
    }

    private void commit(List<Posting> slice, LongHashSet changed, boolean endsBatch) {
        engine.requireOpen();
        engine.committer().exclusively(draft -> {
            if (!isWanted(draft.catalog())) {
                return;
            }
            List<Posting> current = changed.isEmpty()
                    ? slice
                    : slice.stream()
                            .filter(posting -> !changed.contains(posting.first()))
                            .toList();
            current.forEach(posting -> draft.patch(slot, posting));
            if (index.isUnique()) {
                refuseDuplicates(draft, current);
            }
            if (endsBatch) {
                setState(
                        draft, sweep.isDone() ? new IndexDef.Enabled() : new IndexDef.Building(sweep.finishedVertex()));
            }
        });
    }

    private void refuseDuplicates(Draft draft, List<Posting> added) {
        IndexDef named = requireNonNull(draft.catalog().index(index.id()));
        PostingCursor sharers = new PostingCursor(draft).pin(slot);
        List<String> duplicates = new ArrayList<>();
        byte[] reported = null;
        for (int i = 0; i < added.size() && duplicates.size() < DUPLICATES_NAMED; i++) {
            byte[] term = added.get(i).term();
            // Sharing a term is only a suspicion: a term may be coarser than its values.
            if (!Arrays.equals(term, reported)
                    && sharers.open(slot, term, 1, Long.MAX_VALUE).count(1) > 1) {
                String duplicate = Constraints.checkIndex(
                        draft,
                        named,
                        requireNonNull(Elements.byNumber(
                                draft, index.kind(), added.get(i).first())));
                if (duplicate != null) {
                    duplicates.add(duplicate);
                    reported = term;
                }
            }
        }
        if (!duplicates.isEmpty()) {
            throw new SchemaViolationException(String.join(". ", duplicates));
        }
    }

    private boolean isWanted(Catalog catalog) {
        IndexDef present = catalog.index(index.id());
        return present != null && present.state() instanceof IndexDef.Building;
    }

    private void setState(Draft draft, IndexDef.State state) {
        if (isWanted(draft.catalog())) {
            draft.setCatalog(draft.catalog()
                    .withIndex(requireNonNull(draft.catalog().index(index.id())).withState(state)));
        }
    }

    /** Reading an element and committing its entries count for a half each. */
    private void report() {
        progress.accept(Math.min(0.99, resumedAt + (swept + settled) / (2.0 * elements)));
    }
}
