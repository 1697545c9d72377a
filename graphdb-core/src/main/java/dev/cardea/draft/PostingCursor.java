package dev.cardea.draft;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks part of a run as it was when the cursor was opened. It holds nothing that needs closing, and can be reopened. */
public final class PostingCursor {
    private static final int MAX_READ_AHEAD = 64;
    private static final int MAX_WINDOW = 128;
    private static final Block NOTHING = Block.empty(Slots.LOCATOR);

    private final Draft draft;
    private Block block = NOTHING;
    private int index;
    private int left;
    private int step;

    /** Null once the present block is the last. */
    private @Nullable Run run;

    private byte[] fromTerm = Fields.EMPTY;
    private byte[] toTerm = Fields.EMPTY;
    private long fromFirst;
    private long fromSecond;
    private long toFirst;
    private int readAhead;
    /** It grows, so that a walk that stops early reads little more than it uses. */
    private int window = 16;
    /** How many more postings the caller is likely to want, if it has said so. */
    private long expected;

    /** The postings for which {@link #readyParts} holds are those with at least this many left. */
    private int windowEnd;

    private int readyParts;
    private long[] slots = {};

    private @Nullable Run pinned;

    public PostingCursor(Draft draft) {
        this.draft = draft;
    }

    /** Makes every later opening, which must be of this index, see it as it is now. */
    @CanIgnoreReturnValue
    public PostingCursor pin(long slot) {
        return pin(draft.run(slot));
    }

    PostingCursor pin(Run seen) {
        pinned = seen;
        return this;
    }

    /** Says that the walk may well stop after so many postings, so that no more are readied until it goes on. */
    public PostingCursor expecting(long count) {
        expected = count;
        return this;
    }

    /** Says that the walk, just opened, will be read to its end, so that it need not begin with small steps. */
    @CanIgnoreReturnValue
    PostingCursor toTheEnd() {
        window = MAX_WINDOW;
        readAhead = MAX_READ_AHEAD / 4;
        return this;
    }

    /** The postings whose terms are at least {@code from} and below {@code to}. */
    @CanIgnoreReturnValue
    public PostingCursor open(long slot, byte[] from, byte[] to, boolean reverse) {
        return open(slot, from, 0, 0, to, 0, reverse);
    }

    /** The postings of one term whose first numbers are at least {@code from}, which is positive, and below {@code to}. */
    @CanIgnoreReturnValue
    public PostingCursor open(long slot, byte[] term, long from, long to) {
        return open(slot, term, from, 0, term, to, false);
    }

    /** The postings after one, which need not exist, whose terms are below {@code to}. */
    @CanIgnoreReturnValue
    PostingCursor openAfter(long slot, byte[] term, long first, long second, byte[] to) {
        return open(slot, term, first, second + 1, to, 0, false);
    }

    private PostingCursor open(
            long slot, byte[] from, long firstFrom, long secondFrom, byte[] to, long firstTo, boolean reverse) {
        fromTerm = from;
        fromFirst = firstFrom;
        fromSecond = secondFrom;
        toTerm = to;
        toFirst = firstTo;
        step = reverse ? -1 : 1;
        readAhead = 1;
        // Most vertices have all their edges in one block, which needs no seek.
        Block tail = Slots.isEdges(slot) ? draft.tail(slot) : null;
        if (tail != null && tail.isFirst()) {
            run = null;
            enter(tail);
        } else {
            run = pinned != null ? pinned : draft.run(slot);
            enter(run.block(
                    reverse
                            ? Posting.position(to, firstTo, 0)
                            : Keys.successor(Posting.position(from, firstFrom, secondFrom)),
                    1));
        }
        return this;
    }

    public boolean next() {
        if (left == 0 && !advance()) {
            return false;
        }
        left--;
        index += step;
        return true;
    }

    /** Moves past some postings, a block at a time. */
    public void skip(long count) {
        for (long rest = count; rest > 0 && (left > 0 || advance()); ) {
            int passed = (int) Math.min(rest, left);
            left -= passed;
            index += passed * step;
            rest -= passed;
        }
    }

    /** Uses the cursor up to count what is left, but stops at the first block that takes the count past the cap. */
    public long count(long cap) {
        long count = 0;
        while (count <= cap && (left > 0 || advance())) {
            count += left;
            left = 0;
        }
        return count;
    }

    /** Readies a part of the vertex that this posting names first, and of those that the next postings name. */
    public void prefetch(Slots.Part part) {
        if (left < windowEnd) {
            int size = (int) Math.min(Math.min(window, left + 1), expected > 0 ? expected : MAX_WINDOW);
            expected -= size;
            windowEnd = left + 1 - size;
            window = Math.min(4 * window, MAX_WINDOW);
            readyParts = 0;
        }
        if ((readyParts & part.bit()) == 0) {
            readyParts |= part.bit();
            int count = left + 1 - windowEnd;
            if (count > 1) {
                slots = count <= slots.length ? slots : new long[count];
                for (int i = 0; i < count; i++) {
                    slots[i] = part.of(block.first(index + i * step));
                }
                draft.prefetch(slots, count);
            }
        }
    }

    public long first() {
        return block.first(index);
    }

    public Block block() {
        return block;
    }

    /** The posting's place in {@link #block()}. */
    public int index() {
        return index;
    }

    private boolean advance() {
        while (left == 0 && run != null) {
            if (step > 0
                    ? block.isTail() || isAtOrAfter(block.fence(), toTerm, toFirst)
                    : block.isFirst() || !isAtOrAfter(block.low(), fromTerm, fromFirst)) {
                run = null;
            } else {
                readAhead = Math.min(2 * readAhead, MAX_READ_AHEAD);
                enter(step > 0 ? run.block(Keys.successor(block.fence()), readAhead) : run.block(block.low(), 1));
            }
        }
        return left > 0;
    }

    private static boolean isAtOrAfter(byte[] position, byte[] term, long first) {
        return Arrays.compareUnsigned(position, Posting.position(term, first, 0)) >= 0;
    }

    private void enter(Block next) {
        block = next;
        int from = next.rank(fromTerm, fromFirst, fromSecond);
        int to = next.rank(toTerm, toFirst, 0);
        left = Math.max(0, to - from);
        index = step > 0 ? from - 1 : to;
        windowEnd = left;
        if (step > 0 ? to < next.size() : from > 0) {
            run = null;
        }
    }
}
