package dev.cardea.layout;

import com.carrotsearch.hppc.LongArrayList;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The postings of a run from the position {@code low} up to but excluding {@code fence}, in primitive arrays. A run's
 * blocks cover every position exactly once, and a block is stored under its fence, so one seek finds any posting.
 * Postings with the same term form a group, which holds the term once.
 */
public final class Block extends Stored {
    static final long[] NO_LONGS = {};
    private static final int[] NO_INTS = {};

    private final long slot;
    private final byte[] low;
    private final byte[] fence;
    private final int size;
    private final int groups;

    /** Where each group's term ends in bytes; where its postings end; and, if there are any, where each payload ends. */
    private final int[] ends;

    /** The terms, then the payloads. */
    private final byte[] bytes;

    /** The first numbers, then the second ones unless all are 0. */
    private final long[] numbers;

    /** In the tail of a vertex's edges that fill several blocks: each label and its count in the whole run. */
    private final long[] degrees;
    /** Worked out while the arrays are at hand. */
    private final int weight;

    Block(
            long slot,
            byte[] low,
            byte[] fence,
            int size,
            int groups,
            int[] ends,
            byte[] bytes,
            long[] numbers,
            long[] degrees) {
        this.slot = slot;
        this.low = low;
        this.fence = fence;
        this.size = size;
        this.groups = groups;
        this.ends = ends;
        this.bytes = bytes;
        this.numbers = numbers;
        this.degrees = degrees;
        weight = 160
                + low.length
                + fence.length
                + 4 * ends.length
                + bytes.length
                + 8 * (numbers.length + degrees.length);
    }

    /** The one block of a run without postings. It is never stored. */
    public static Block empty(long slot) {
        return new Block(slot, Fields.EMPTY, TAIL, 0, 0, NO_INTS, Fields.EMPTY, NO_LONGS, NO_LONGS);
    }

    @Override
    public long slot() {
        return slot;
    }

    public byte[] low() {
        return low;
    }

    @Override
    public byte[] fence() {
        return fence;
    }

    public boolean isFirst() {
        return low.length == 0;
    }

    /** Whether a search for the first fence at or after {@code probe} ends here. */
    public boolean answers(byte[] probe) {
        return Arrays.compareUnsigned(low, probe) < 0 && Arrays.compareUnsigned(probe, fence) <= 0;
    }

    public int size() {
        return size;
    }

    public long first(int posting) {
        return numbers[posting];
    }

    public long second(int posting) {
        return hasSeconds() ? numbers[size + posting] : 0;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int payloadStart(int posting) {
        return posting == 0 ? termEnd(groups - 1) : payloadEnd(posting - 1);
    }

    public int payloadEnd(int posting) {
        return hasPayloads() ? ends[2 * groups + posting] : bytes.length;
    }

    public int groups() {
        return groups;
    }

    /** The group's first posting; for the group after the last, {@link #size()}. */
    public int groupStart(int group) {
        return group == 0 ? 0 : ends[groups + group - 1];
    }

    public int groupOf(int posting) {
        int found = Arrays.binarySearch(ends, groups, 2 * groups, posting);
        return (found >= 0 ? found + 1 : -found - 1) - groups;
    }

    public byte[] term(int group) {
        return Arrays.copyOfRange(bytes, termStart(group), termEnd(group));
    }

    /** For a run that is grouped by label. */
    public int label(int group) {
        return LabelTerms.decode(bytes, termStart(group));
    }

    /** How many postings sort before the given one. */
    public int rank(byte[] term, long first, long second) {
        int group = 0;
        int beyond = groups;
        while (group < beyond) {
            int middle = (group + beyond) >>> 1;
            int order = compareTerm(middle, term);
            if (order == 0) {
                return first == 0 ? groupStart(middle) : rankInGroup(middle, first, second);
            } else if (order < 0) {
                group = middle + 1;
            } else {
                beyond = middle;
            }
        }
        return groupStart(group);
    }

    private int rankInGroup(int group, long first, long second) {
        int posting = groupStart(group);
        int beyond = groupStart(group + 1);
        while (posting < beyond) {
            int middle = (posting + beyond) >>> 1;
            if (first(middle) < first || (first(middle) == first && second(middle) < second)) {
                posting = middle + 1;
            } else {
                beyond = middle;
            }
        }
        return posting;
    }

    /** Whether the posting at this rank, if there is one, has the given term and numbers. */
    public boolean holds(int rank, byte[] term, long first, long second) {
        return rank < size && first(rank) == first && second(rank) == second && compareTerm(groupOf(rank), term) == 0;
    }

    /** For the tail of a vertex's edges: each label in ascending order, followed by its count in the whole run. */
    public long[] degrees() {
        if (!isFirst()) {
            return degrees;
        }
        long[] counted = new long[2 * groups];
        for (int group = 0; group < groups; group++) {
            counted[2 * group] = label(group);
            counted[2 * group + 1] = (long) groupStart(group + 1) - groupStart(group);
        }
        return counted;
    }

    /** For the tail of a vertex's edges: how many in the whole run have one of the labels, or any if none is given. */
    public long degree(int[] labels) {
        if (isFirst() && labels.length == 0) {
            return size;
        }
        long degree = 0;
        for (int i = 0; i < (isFirst() ? groups : degrees.length / 2); i++) {
            if (labels.length == 0 || Ints.contains(labels, isFirst() ? label(i) : (int) degrees[2 * i])) {
                degree += isFirst() ? (long) groupStart(i + 1) - groupStart(i) : degrees[2 * i + 1];
            }
        }
        return degree;
    }

    public Block withDegrees(long[] counted) {
        return new Block(slot, low, fence, size, groups, ends, bytes, numbers, counted);
    }

    /** The sum of two lists like {@link #degrees()}, in which labels may come in any order and more than once. */
    public static long[] sumOfDegrees(long[] before, long[] changes) {
        LongArrayList sums = LongArrayList.from(before);
        for (int i = 0, at = 0; i < changes.length; i += 2) {
            at = i > 0 && changes[i] < changes[i - 2] ? 0 : at;
            while (at < sums.size() && sums.get(at) < changes[i]) {
                at += 2;
            }
            if (at == sums.size() || sums.get(at) != changes[i]) {
                sums.insert(at, 0);
                sums.insert(at, changes[i]);
            }
            sums.buffer[at + 1] += changes[i + 1];
        }
        for (int at = sums.size() - 2; at >= 0; at -= 2) {
            if (sums.get(at + 1) <= 0) {
                sums.removeRange(at, at + 2);
            }
        }
        return sums.toArray();
    }

    @Override
    public byte @Nullable [] encode() {
        return size == 0 && isFirst() && isTail() ? null : BlockFormat.encode(this);
    }

    @Override
    public int touch() {
        return low.length + ends.length + bytes.length + numbers.length;
    }

    @Override
    public int weight() {
        return weight;
    }

    private int compareTerm(int group, byte[] term) {
        // Terms are too short for the JDK's comparison to repay its set-up.
        int start = termStart(group);
        int length = termEnd(group) - start;
        for (int i = 0; i < Math.min(length, term.length); i++) {
            if (bytes[start + i] != term[i]) {
                return Byte.compareUnsigned(bytes[start + i], term[i]);
            }
        }
        return length - term.length;
    }

    int termStart(int group) {
        return group == 0 ? 0 : ends[group - 1];
    }

    int termEnd(int group) {
        return ends[group];
    }

    /** Copies postings' numbers, and where their payloads end plus a shift, into arrays from an index on. */
    void copyTo(long[] firsts, long[] seconds, int[] payloadEnds, int at, int from, int to, int shift) {
        System.arraycopy(numbers, from, firsts, at, to - from);
        if (hasSeconds()) {
            System.arraycopy(numbers, size + from, seconds, at, to - from);
        } else {
            Arrays.fill(seconds, at, at + to - from, 0);
        }
        for (int i = from; i < to; i++) {
            payloadEnds[at + i - from] = payloadEnd(i) + shift;
        }
    }

    boolean hasSeconds() {
        return numbers.length > size;
    }

    boolean hasPayloads() {
        return ends.length > 2 * groups;
    }

    long[] storedDegrees() {
        return degrees;
    }
}
