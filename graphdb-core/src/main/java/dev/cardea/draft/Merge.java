package dev.cardea.draft;

import com.carrotsearch.hppc.LongArrayList;
import dev.cardea.layout.Block;
import dev.cardea.layout.BlockBuilder;
import dev.cardea.layout.Keys;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Merges sorted postings into the blocks of a run, splitting those that grow and joining those that dwindle. */
final class Merge {
    private final List<Posting> postings;
    private final BlockBuilder builder;
    private final List<Block> gone = new ArrayList<>(1);
    private final List<Block> made = new ArrayList<>(1);
    private final Run run;

    /** For edges in a run that is or may become long: by how much each label's count changes. */
    private final LongArrayList degreeChanges = new LongArrayList(2);

    private int next;
    private boolean shrank;
    private boolean growing;

    /** @param postings in {@link Posting#ORDER}; of several with the same place, the last counts */
    Merge(Run run, List<Posting> postings, BlockBuilder builder) {
        this.run = run;
        this.postings = postings;
        this.builder = builder;
        builder.clear();
        Block tail = run.tail();
        while (next < postings.size()) {
            Block block = tail.isFirst() ? tail : run.block(Keys.successor(positionOf(postings.get(next))), 1);
            byte[] low = block.low();
            shrank = false;
            growing = true;
            mergeInto(block);
            while (shrank && builder.isSparse() && !block.isTail()) {
                block = run.block(Keys.successor(block.fence()), 1);
                mergeInto(block);
            }
            builder.cut(run.slot(), low, block.fence(), growing, made);
        }
        if (Slots.isEdges(run.slot())) {
            recount(tail);
        }
    }

    List<Block> gone() {
        return gone;
    }

    /** In the order of their fences. */
    List<Block> made() {
        return made;
    }

    private void mergeInto(Block block) {
        gone.add(block);
        int copied = 0;
        for (; next < postings.size(); next++) {
            Posting posting = postings.get(next);
            int rank = block.rank(posting.term(), posting.first(), posting.second());
            if (rank == block.size()
                    && !block.isTail()
                    && Arrays.compareUnsigned(positionOf(posting), block.fence()) >= 0) {
                break;
            }
            if (next + 1 < postings.size() && Posting.ORDER.compare(posting, postings.get(next + 1)) == 0) {
                continue;
            }
            boolean existed = block.holds(rank, posting.term(), posting.first(), posting.second());
            builder.add(block, copied, rank);
            copied = existed ? rank + 1 : rank;
            byte[] payload = posting.payload();
            if (payload != null) {
                builder.add(posting.term(), posting.first(), posting.second(), payload);
            }
            shrank |= payload == null;
            growing &= rank == block.size() && block.isTail();
            if (Slots.isEdges(run.slot())) {
                degreeChanges.add(LabelTerms.decode(posting.term(), 0), (payload == null ? 0 : 1) - (existed ? 1 : 0));
            }
        }
        builder.add(block, copied, block.size());
    }

    /** A run of one block is its own count. A longer one keeps its counts in its tail. */
    private void recount(Block oldTail) {
        boolean remade = made.get(made.size() - 1).isTail();
        Block tail = remade ? made.remove(made.size() - 1) : oldTail;
        if (!remade) {
            gone.add(oldTail);
        }
        if (tail.isFirst()) {
            made.add(tail);
            return;
        }
        made.add(tail.withDegrees(Block.sumOfDegrees(oldTail.degrees(), degreeChanges.toArray())));
    }

    private static byte[] positionOf(Posting posting) {
        return Posting.position(posting.term(), posting.first(), posting.second());
    }
}
