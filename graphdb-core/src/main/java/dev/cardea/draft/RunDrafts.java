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
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The runs that a draft changes. */
final class RunDrafts implements Derivation {
    private static final int PREFETCH = 256;

    private final Snapshot base;
    private final LongPredicate isNewVertex;
    private final LongObjectHashMap<RunDraft> runs = new LongObjectHashMap<>();
    private final BlockBuilder builder = new BlockBuilder();

    /** Runs of edges that have pending changes. Settling an outgoing one may change {@link Slots#EDGE_SOURCES}. */
    private final LongArrayList unsettledEdges = new LongArrayList();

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
    }

    Run run(long slot) {
        if (slot == Slots.EDGE_SOURCES) {
            settleEdges();
        }
        RunDraft run = runs.get(slot);
        if (run == null) {
            return new Run(base, slot, isOfNewVertex(slot) ? new Block[] {Block.empty(slot)} : Run.NO_BLOCKS);
        }
        settle(run);
        return run.settled();
    }

    /** Each run's changes are taken as soon as it is settled, while it is still near the processor. */
    void addChangesTo(List<Change> changes) {
        settle(slots(Slots::isEdges), run -> run.addChangesTo(changes));
        unsettledEdges.elementsCount = 0;
        for (long slot : slots(Slots::isShared)) {
            settle(runs.get(slot));
            runs.get(slot).addChangesTo(changes);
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
        settle(unsettledEdges.toArray(), run -> {});
        unsettledEdges.elementsCount = 0;
    }

    /** Settles runs of edges in the order of the store, reading those that are not at hand many at a time. */
    private void settle(long[] slots, Consumer<RunDraft> then) {
        Arrays.sort(slots);
        long[] missing = new long[Math.min(PREFETCH, slots.length)];
        RunDraft[] window = new RunDraft[missing.length];
        for (int from = 0; from < slots.length; from += PREFETCH) {
            int size = Math.min(PREFETCH, slots.length - from);
            int count = 0;
            for (int i = 0; i < size; i++) {
                window[i] = runs.get(slots[from + i]);
                if (window[i].hasPending() && window[i].settled().own().length == 0) {
                    missing[count++] = slots[from + i];
                }
            }
            base.prefetch(missing, count);
            for (int i = 0; i < size; i++) {
                settle(window[i]);
                then.accept(window[i]);
            }
        }
    }

    private void settle(RunDraft run) {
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
        markSource(Slots.vertexOf(slot), before, after, null);
        markSource(Slots.vertexOf(slot), after, before, Fields.EMPTY);
    }

    /** Puts or removes the vertex under each label that one list of degrees has and the other lacks. */
    private void markSource(long vertex, long[] degrees, long[] others, byte @Nullable [] payload) {
        for (int i = 0, j = 0; i < degrees.length; i += 2) {
            while (j < others.length && others[j] < degrees[i]) {
                j += 2;
            }
            if (j == others.length || others[j] != degrees[i]) {
                add(Slots.EDGE_SOURCES, new Posting(LabelTerms.of((int) degrees[i]), vertex, 0, payload));
            }
        }
    }
}
