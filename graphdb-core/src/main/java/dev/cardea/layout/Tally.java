package dev.cardea.layout;

import com.google.common.primitives.Ints;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;
import java.util.stream.IntStream;

/** How many elements of one kind there are: in all, for each label, and with ids that users chose. */
public final class Tally {
    private static final int USER_IDS = 0;
    private static final int TOTAL = 1;

    /** Label n is at n + 1. */
    private long[] counts;

    private Tally(long[] counts) {
        this.counts = counts;
    }

    public static Tally empty() {
        return new Tally(new long[2]);
    }

    /** A tally that has been published never changes: writers count in a copy. */
    public Tally copy() {
        return new Tally(counts.clone());
    }

    public long total() {
        return counts[TOTAL];
    }

    public long userIds() {
        return counts[USER_IDS];
    }

    public long withLabel(int label) {
        return label > 0 && label + 1 < counts.length ? counts[label + 1] : 0;
    }

    /** With a label, or with {@link Slots#EVERY_LABEL}. */
    public long within(int label) {
        return label == Slots.EVERY_LABEL ? total() : withLabel(label);
    }

    public void add(ElementRow row, int delta) {
        if (row.label() + 1 >= counts.length) {
            counts = Arrays.copyOf(counts, row.label() + 2);
        }
        counts[row.label() + 1] += delta;
        counts[TOTAL] += delta;
        counts[USER_IDS] += row.hasUserId() ? delta : 0;
    }

    /** Moves each count by as much as it differs between two other tallies. */
    public void correct(Tally wrong, Tally right) {
        counts = Arrays.copyOf(counts, Ints.max(counts.length, wrong.counts.length, right.counts.length));
        Arrays.setAll(counts, i -> counts[i] + right.at(i) - wrong.at(i));
    }

    public boolean agreesWith(Tally other) {
        return IntStream.range(0, Math.max(counts.length, other.counts.length)).allMatch(i -> at(i) == other.at(i));
    }

    private long at(int index) {
        return index < counts.length ? counts[index] : 0;
    }

    void write(ByteWriter out) {
        out.varint(counts.length);
        for (long count : counts) {
            out.varint(count);
        }
    }

    static Tally read(ByteReader in) {
        long[] counts = new long[in.count()];
        Arrays.setAll(counts, i -> in.varint());
        return new Tally(counts);
    }
}
