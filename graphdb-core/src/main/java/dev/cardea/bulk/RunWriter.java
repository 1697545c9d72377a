package dev.cardea.bulk;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongArrayList;
import dev.cardea.commit.Seclusion;
import dev.cardea.layout.Block;
import dev.cardea.layout.BlockBuilder;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges a stream of new postings, sorted by slot and position, into the runs that the graph has. It rewrites only the
 * blocks that get a posting, and holds a bounded piece of a run however long that is.
 */
final class RunWriter {
    private static final long NO_SLOT = -1;

    /** After this much, the builder is cut. The last block of each piece may be short, so a piece is many blocks long. */
    private static final int PIECE_POSTINGS = 8192;

    private static final int PIECE_BYTES = 1 << 20;

    private final Seclusion store;
    private final SourceListener sources;
    private final BlockBuilder builder = new BlockBuilder();
    private final List<Block> made = new ArrayList<>();

    /** In a run of edges: each label of the new postings, followed by their count. */
    private final LongArrayList degrees = new LongArrayList();

    private long slot = NO_SLOT;
    private Block oldTail = Block.empty(NO_SLOT);

    /** The old block that postings are being merged into, and how many of its own have been copied. */
    private Block block = oldTail;

    private int copied;
    private byte[] low = Fields.EMPTY;
    private int piecePostings;
    private long pieceBytes;
    private @Nullable Posting previous;

    /** Hears that a vertex has got its first outgoing edge with a label. */
    @FunctionalInterface
    interface SourceListener {
        void firstEdge(long vertex, int label);
    }

    RunWriter(Seclusion store, SourceListener sources) {
        this.store = store;
        this.sources = sources;
    }

    void add(long toSlot, Posting posting) {
        if (toSlot != slot) {
            finish();
            slot = toSlot;
            oldTail = store.isNew(slot) ? Block.empty(slot) : store.base().tail(slot);
            enterBlockOf(posting);
        } else if (previous != null
                && posting.first() == previous.first()
                && Posting.ORDER.compare(posting, previous) == 0) {
            // A list that holds a value twice has one entry in an index.
            return;
        } else if (!block.isTail() && Arrays.compareUnsigned(positionOf(posting), block.fence()) >= 0) {
            leaveBlock();
            enterBlockOf(posting);
        }
        if (block.size() > 0) {
            int rank = block.rank(posting.term(), posting.first(), posting.second());
            builder.add(block, copied, rank);
            copied = rank;
        }
        if (piecePostings >= PIECE_POSTINGS || pieceBytes >= PIECE_BYTES) {
            cut(positionOf(posting));
        }
        byte[] payload = requireNonNull(posting.payload());
        builder.add(posting.term(), posting.first(), posting.second(), payload);
        piecePostings++;
        pieceBytes += posting.term().length + payload.length;
        previous = posting;
        if (Slots.isEdges(slot)) {
            count(LabelTerms.decode(posting.term(), 0));
        }
    }

    /** Writes the rest of the present run, if there is one. */
    void finish() {
        if (slot == NO_SLOT) {
            return;
        }
        leaveBlock();
        if (Slots.isEdges(slot) && !block.isTail()) {
            store.willReplace(oldTail);
            write(oldTail);
        }
        for (int i = 0; Slots.isOutgoing(slot) && i < degrees.size(); i += 2) {
            int label = (int) degrees.get(i);
            if (oldTail.degree(new int[] {label}) == 0) {
                sources.firstEdge(Slots.vertexOf(slot), label);
            }
        }
        degrees.elementsCount = 0;
        slot = NO_SLOT;
    }

    private void count(int label) {
        if (degrees.isEmpty() || degrees.get(degrees.size() - 2) != label) {
            degrees.add(label, 0);
        }
        degrees.buffer[degrees.size() - 1]++;
    }

    /** The store has only been changed before this position, so the block that it gives is the old one. */
    private void enterBlockOf(Posting posting) {
        block = oldTail.isFirst() ? oldTail : store.base().block(slot, Keys.successor(positionOf(posting)), 1);
        store.willReplace(block);
        low = block.low();
        copied = 0;
    }

    private void leaveBlock() {
        builder.add(block, copied, block.size());
        cut(block.fence());
    }

    private void cut(byte[] fence) {
        builder.cut(slot, low, fence, block.size() == 0 || piecePostings >= PIECE_POSTINGS, made);
        for (int i = 0; i < made.size(); i++) {
            write(made.get(i));
        }
        made.clear();
        low = fence;
        piecePostings = 0;
        pieceBytes = 0;
    }

    private void write(Block next) {
        boolean holdsDegrees = Slots.isEdges(slot) && next.isTail() && !next.isFirst();
        Block complete =
                holdsDegrees ? next.withDegrees(Block.sumOfDegrees(oldTail.degrees(), degrees.toArray())) : next;
        store.put(slot, next.fence(), requireNonNull(complete.encode()));
    }

    private static byte[] positionOf(Posting posting) {
        return Posting.position(posting.term(), posting.first(), posting.second());
    }
}
