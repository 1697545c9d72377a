package dev.cardea.draft;

import com.carrotsearch.hppc.LongHashSet;
import com.google.common.hash.Hashing;
import dev.cardea.layout.Block;
import dev.cardea.layout.BlockBuilder;
import dev.cardea.layout.Posting;
import dev.cardea.snapshot.Change;
import dev.cardea.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes to one run. They wait as a list, and are merged into blocks only when somebody reads the run. */
final class RunDraft {
    private final List<Posting> pending = new ArrayList<>(2);

    /** The snapshot's blocks that the draft's own stand in for. */
    private final List<Block> replaced = new ArrayList<>(1);

    private Run run;

    /** The hashes of the first pending postings' terms, once somebody has asked for a term. */
    private @Nullable LongHashSet pendingTerms;

    private int hashed;

    /** @param known whether the run is known to be empty in the snapshot, which saves asking the store */
    RunDraft(Snapshot base, long slot, boolean known) {
        run = new Run(base, slot, known ? new Block[] {Block.empty(slot)} : Run.NO_BLOCKS);
        if (known) {
            replaced.add(Block.empty(slot));
        }
    }

    /** The run without the pending changes. */
    Run settled() {
        return run;
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    /** Lets a transaction test each new value of a unique key without rewriting a block for the one before. */
    boolean mayHavePending(byte[] term) {
        if (pending.isEmpty()) {
            return false;
        }
        if (pendingTerms == null) {
            pendingTerms = new LongHashSet();
        }
        while (hashed < pending.size()) {
            pendingTerms.add(hash(pending.get(hashed++).term()));
        }
        return pendingTerms.contains(hash(term));
    }

    private static long hash(byte[] term) {
        return Hashing.farmHashFingerprint64().hashBytes(term).asLong();
    }

    void add(Posting posting) {
        pending.add(posting);
    }

    /** Merges the pending changes in. If a read fails on the way, they stay pending. */
    void settle(BlockBuilder builder) {
        pendingTerms = null;
        hashed = 0;
        pending.sort(Posting.ORDER);
        Merge merge = new Merge(run, pending, builder);
        Block[] own = run.own();
        for (Block gone : merge.gone()) {
            int index = Run.ceiling(own, 0, gone.fence());
            if (index == own.length || own[index] != gone) {
                replaced.add(gone);
            }
        }
        run = new Run(run.base(), run.slot(), splice(own, merge.made()));
        pending.clear();
    }

    /** The new blocks, and those old ones whose ranges they do not cover. */
    private static Block[] splice(Block[] old, List<Block> made) {
        Block[] all = new Block[old.length + made.size()];
        int size = 0;
        int next = 0;
        for (Block block : made) {
            int kept = beyond(old, next, block.low());
            System.arraycopy(old, next, all, size, kept - next);
            size += kept - next;
            all[size++] = block;
            next = beyond(old, kept, block.fence());
        }
        System.arraycopy(old, next, all, size, old.length - next);
        size += old.length - next;
        return size == all.length ? all : Arrays.copyOf(all, size);
    }

    private static int beyond(Block[] blocks, int from, byte[] fence) {
        int index = Run.ceiling(blocks, from, fence);
        return index < blocks.length && Arrays.equals(blocks[index].fence(), fence) ? index + 1 : index;
    }

    void addChangesTo(List<Change> changes) {
        if (replaced.size() > 1) {
            replaced.sort((a, b) -> Arrays.compareUnsigned(a.fence(), b.fence()));
        }
        Block[] own = run.own();
        for (int i = 0, j = 0; i < replaced.size() || j < own.length; ) {
            int order = i == replaced.size()
                    ? 1
                    : j == own.length
                            ? -1
                            : Arrays.compareUnsigned(replaced.get(i).fence(), own[j].fence());
            byte[] fence = order <= 0 ? replaced.get(i).fence() : own[j].fence();
            changes.add(
                    new Change(run.slot(), fence, order <= 0 ? replaced.get(i++) : null, order >= 0 ? own[j++] : null));
        }
    }
}
