package dev.cardea.layout;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import java.util.Arrays;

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
