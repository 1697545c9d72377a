package dev.cardea.optimizer.flow;

import dev.cardea.draft.Draft;
import dev.cardea.layout.Slots;
import dev.cardea.snapshot.Reading;
import java.util.Arrays;

/** Guesses that the next vertices have the next numbers, ever more boldly for as long as that turns out right. */
final class SequentialLookahead implements Lookahead {
    private final Item vertex;
    private final Draft draft;
    private long start;
    private long end;
    private int window;
    private int readyParts;

    SequentialLookahead(Item vertex, Draft draft) {
        this.vertex = vertex;
        this.draft = draft;
    }

    @Override
    public void prefetch(Slots.Part part) {
        long number = vertex.number;
        if (number < start || number >= end) {
            // One jump does not end a scan: threads that share it jump to each new part.
            window = (number >= end && number <= end + 1)
                    ? Math.min(2 * window + 1, Reading.LONGEST_STRETCH)
                    : Math.max(1, window / 2);
            start = number;
            end = Math.min(number + window, Reading.endOfStretch(number));
            readyParts = 0;
        }
        if ((readyParts & part.bit()) == 0 && end - number > 1) {
            readyParts |= part.bit();
            long[] slots = new long[(int) (end - number)];
            Arrays.setAll(slots, i -> part.of(number + i));
            draft.prefetch(slots, slots.length);
        }
    }
}
