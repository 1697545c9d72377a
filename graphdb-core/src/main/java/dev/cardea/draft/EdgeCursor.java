package dev.cardea.draft;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.catalog.Kind;
import dev.cardea.layout.Block;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * Walks a vertex's edges without making an object for each. It leaves out edges created after it was opened, and shows
 * the others as they are now. Under {@code BOTH} a loop comes twice. It can be reopened.
 */
public final class EdgeCursor {
    /** As a list of labels, every label. */
    public static final int[] ANY_LABEL = {};

    private static final long ANY_NEIGHBOUR = 0;

    private final Draft draft;
    private final PostingCursor postings;
    private int[] labels = ANY_LABEL;
    private long vertex;
    private long neighbour;
    private long revision;
    private long newest;
    private boolean outgoing;
    private boolean incomingFollow;
    private int nextLabel = 1;

    public EdgeCursor(Draft draft) {
        this.draft = draft;
        this.postings = new PostingCursor(draft);
    }

    /** @param withLabels distinct; {@link dev.cardea.catalog.Dictionary#UNKNOWN} among them matches nothing */
    @CanIgnoreReturnValue
    public EdgeCursor open(long ofVertex, Direction direction, int[] withLabels) {
        return open(ofVertex, direction, withLabels, ANY_NEIGHBOUR);
    }

    /** Only the edges to one neighbour, at the cost of one seek for each label. */
    @CanIgnoreReturnValue
    public EdgeCursor open(long ofVertex, Direction direction, int[] withLabels, long toNeighbour) {
        vertex = ofVertex;
        neighbour = toNeighbour;
        labels = withLabels.length == 0 && toNeighbour != ANY_NEIGHBOUR ? labelsAt(ofVertex) : withLabels;
        outgoing = direction != Direction.IN;
        incomingFollow = direction == Direction.BOTH;
        revision = draft.revision();
        newest = draft.head().numbers().edges().get();
        nextLabel = 0;
        openNext();
        return this;
    }

    /** The edges that leave a vertex after this one, which need not exist any more. */
    public EdgeCursor openAfter(EdgeRow edge, boolean sameLabel) {
        open(edge.out(), Direction.OUT, sameLabel ? new int[] {edge.label()} : ANY_LABEL);
        postings.openAfter(
                Slots.edges(vertex, true),
                LabelTerms.of(edge.label()),
                edge.in(),
                edge.number(),
                sameLabel ? LabelTerms.of(edge.label() + 1) : Stored.TAIL);
        return this;
    }

    public boolean next() {
        do {
            while (postings.next()) {
                if (draft.revision() == revision || (number() <= newest && !isRemoved())) {
                    return true;
                }
            }
        } while (openNext());
        return false;
    }

    public long neighbour() {
        return postings.first();
    }

    /** Readies a slot of this neighbour and of the next ones in one visit to the store. */
    public void prefetch(Slots.Part part) {
        postings.prefetch(part);
    }

    public long number() {
        return postings.block().second(postings.index());
    }

    public EdgeRow row() {
        ElementChange change = draft.revision() == revision ? null : draft.changeOf(Kind.EDGE, number());
        if (change != null) {
            return (EdgeRow) change.element();
        }
        Block block = postings.block();
        int i = postings.index();
        int label = labels.length > 0 ? labels[nextLabel - 1] : block.label(block.groupOf(i));
        return new EdgeRow(
                block.second(i),
                label,
                outgoing ? vertex : block.first(i),
                outgoing ? block.first(i) : vertex,
                block.bytes(),
                block.payloadStart(i),
                block.payloadEnd(i));
    }

    /** How many edges {@link #open(long, Direction, int[])} would walk, from maintained counts. */
    public static long degree(Draft draft, long vertex, Direction direction, int[] labels) {
        long degree = 0;
        if (direction != Direction.IN) {
            degree += draft.tail(Slots.edges(vertex, true)).degree(labels);
        }
        if (direction != Direction.OUT) {
            degree += draft.tail(Slots.edges(vertex, false)).degree(labels);
        }
        return degree;
    }

    private int[] labelsAt(long ofVertex) {
        long[] degrees = Longs.concat(
                draft.tail(Slots.edges(ofVertex, true)).degrees(),
                draft.tail(Slots.edges(ofVertex, false)).degrees());
        return IntStream.range(0, degrees.length / 2)
                .map(i -> (int) degrees[2 * i])
                .distinct()
                .toArray();
    }

    private boolean isRemoved() {
        ElementChange change = draft.changeOf(Kind.EDGE, number());
        return change != null && change.after() == null;
    }

    @CanIgnoreReturnValue
    private boolean openNext() {
        if (nextLabel >= Math.max(1, labels.length)) {
            if (!incomingFollow) {
                return false;
            }
            incomingFollow = false;
            outgoing = false;
            nextLabel = 0;
        }
        long slot = Slots.edges(vertex, outgoing);
        if (labels.length == 0) {
            postings.open(slot, Fields.EMPTY, Stored.TAIL, false);
        } else {
            // No edge has the label 0.
            int label = Math.max(0, labels[nextLabel]);
            if (neighbour == ANY_NEIGHBOUR) {
                postings.open(slot, LabelTerms.of(label), LabelTerms.of(label + 1), false);
            } else {
                postings.open(slot, LabelTerms.of(label), neighbour, neighbour + 1);
            }
        }
        nextLabel++;
        return true;
    }
}
