package dev.cardea.draft;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.LongCursor;
import dev.cardea.layout.Block;
import dev.cardea.layout.BlockBuilder;
import dev.cardea.layout.Fields;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.snapshot.Change;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The runs that a draft changes. */
final class RunDrafts implements Derivation {
    /** So many runs are read in one visit to the store, and are worth waking another thread for. */
    private static final int PIECE = 256;

    private final Snapshot base;
    private final LongPredicate isNewVertex;
    private final LongObjectHashMap<RunDraft> runs = new LongObjectHashMap<>();
    private final BlockBuilder builder = new BlockBuilder();

    /** Runs of edges that have pending changes. Settling an outgoing one may change {@link Slots#EDGE_SOURCES}. */
    private final LongArrayList unsettledEdges = new LongArrayList();

    private long postings;

    RunDrafts(Snapshot base, LongPredicate isNewVertex) {
        this.base = base;
        this.isNewVertex = isNewVertex;
    }

    @Override
    public void add(long slot, Posting posting) {
        RunDraft run = runs.get(slot);
        if (run == null) {
            run = new RunDraft(base, slot, isOfNewVertex(slot));
            runs.put(slot, run);
        }
        if (!run.hasPending() && Slots.isEdges(slot)) {
            unsettledEdges.add(slot);
        }
        run.add(posting);
        postings++;
    }

    Run run(long slot, byte @Nullable [] term) {
        if (slot == Slots.EDGE_SOURCES) {
            settleEdges();
        }
        RunDraft run = runs.get(slot);
        if (run == null) {
            return new Run(base, slot, isOfNewVertex(slot) ? new Block[] {Block.empty(slot)} : Run.NO_BLOCKS);
        }
        if (term == null || run.mayHavePending(term)) {
            settle(run, builder, this::addSource);
        }
        return run.settled();
    }

    /** If it throws, the draft is of no further use. */
    void addChangesTo(List<Change> changes) {
        addChangesTo(changes, slots(Slots::isEdges), PIECE);
        unsettledEdges.elementsCount = 0;
        long[] shared = slots(Slots::isShared);
        addChangesTo(changes, shared, postings < PIECE ? PIECE : 1);
    }

    private record Outcome(List<Change> changes, List<Posting> sources) {}

    /** Each run's changes are taken as soon as it is settled, while it is still near the processor. */
    private void addChangesTo(List<Change> changes, long[] slots, int slotsPerPiece) {
        Arrays.sort(slots);
        List<Outcome> outcomes = Pieces.of(slots.length, slotsPerPiece, (from, to) -> {
            var outcome = new Outcome(new ArrayList<>(to - from), new ArrayList<>());
            BlockBuilder own = from == 0 ? builder : new BlockBuilder();
            for (RunDraft run : readied(slots, from, to)) {
                settle(run, own, outcome.sources()::add);
                run.addChangesTo(outcome.changes());
            }
            return outcome;
        });
        for (Outcome outcome : outcomes) {
            changes.addAll(outcome.changes());
            outcome.sources().forEach(this::addSource);
        }
    }

    private long[] slots(LongPredicate wanted) {
        LongArrayList slots = new LongArrayList();
        for (LongCursor slot : runs.keys()) {
            if (wanted.test(slot.value)) {
                slots.add(slot.value);
            }
        }
        return slots.toArray();
    }

    private boolean isOfNewVertex(long slot) {
        return Slots.isEdges(slot) && isNewVertex.test(Slots.vertexOf(slot));
    }

    private void settleEdges() {
        long[] slots = unsettledEdges.toArray();
        Arrays.sort(slots);
        for (int from = 0; from < slots.length; from += PIECE) {
            for (RunDraft run : readied(slots, from, Math.min(slots.length, from + PIECE))) {
                settle(run, builder, this::addSource);
            }
        }
        unsettledEdges.elementsCount = 0;
    }

    /** Some runs, with the tails that are not at hand read in one visit to the store. */
    private RunDraft[] readied(long[] slots, int from, int to) {
        RunDraft[] window = new RunDraft[to - from];
        long[] missing = new long[window.length];
        int count = 0;
        for (int i = 0; i < window.length; i++) {
            window[i] = runs.get(slots[from + i]);
            if (window[i].hasPending() && window[i].settled().own().length == 0) {
                missing[count++] = slots[from + i];
            }
        }
        base.prefetch(missing, count);
        return window;
    }

    private void addSource(Posting posting) {
        add(Slots.EDGE_SOURCES, posting);
    }

    /** @param sources takes what this does to {@link Slots#EDGE_SOURCES} */
    private static void settle(RunDraft run, BlockBuilder builder, Consumer<Posting> sources) {
        if (!run.hasPending()) {
            return;
        }
        long slot = run.settled().slot();
        if (!Slots.isOutgoing(slot)) {
            run.settle(builder);
            return;
        }
        long[] before = run.settled().tail().degrees();
        run.settle(builder);
        long[] after = run.settled().tail().degrees();
        markSource(Slots.vertexOf(slot), before, after, null, sources);
        markSource(Slots.vertexOf(slot), after, before, Fields.EMPTY, sources);
    }

    /** Puts or removes the vertex under each label that one list of degrees has and the other lacks. */
    private static void markSource(
            long vertex, long[] degrees, long[] others, byte @Nullable [] payload, Consumer<Posting> sources) {
        for (int i = 0, j = 0; i < degrees.length; i += 2) {
            while (j < others.length && others[j] < degrees[i]) {
                j += 2;
            }
            if (j == others.length || others[j] != degrees[i]) {
                sources.accept(new Posting(LabelTerms.of((int) degrees[i]), vertex, 0, payload));
            }
        }
    }
}
