package dev.cardea.backfill;

import dev.cardea.layout.Posting;
import java.util.Arrays;

/**
 * Sorts many postings a few bytes of their terms at a time, packed with their places into primitive numbers. Comparing
 * the objects instead misses the processor's cache twice a comparison, and takes several times as long.
 */
final class PostingSort {
    private static final int FEW = 16;
    /** Deeper groups are long terms that are nearly equal, for which the packing gains nothing. */
    private static final int MAX_DEPTH = 64;

    private PostingSort() {}

    /** Into {@link Posting#ORDER}. */
    static void sort(Posting[] postings) {
        sort(postings, 0, postings.length, 0);
    }

    /** @param depth how many bytes the terms in the range share, if the short ones are padded with zeros */
    private static void sort(Posting[] postings, int from, int to, int depth) {
        if (to - from <= FEW || depth >= MAX_DEPTH || postings[from].term().length <= depth) {
            Arrays.sort(postings, from, to, Posting.ORDER);
            return;
        }
        Posting[] unsorted = Arrays.copyOfRange(postings, from, to);
        int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(unsorted.length);
        int width = (Long.SIZE - 1 - placeBits) / Byte.SIZE;
        long[] packed = new long[unsorted.length];
        for (int place = 0; place < packed.length; place++) {
            packed[place] = (digits(unsorted[place].term(), depth, width) << placeBits) | place;
        }
        Arrays.sort(packed);
        int group = 0;
        for (int i = 0; i < packed.length; i++) {
            postings[from + i] = unsorted[(int) (packed[i] & ((1L << placeBits) - 1))];
            if (i + 1 == packed.length || packed[i + 1] >>> placeBits != packed[i] >>> placeBits) {
                sort(postings, from + group, from + i + 1, depth + width);
                group = i + 1;
            }
        }
    }

    private static long digits(byte[] term, int from, int width) {
        long digits = 0;
        for (int i = from; i < from + width; i++) {
            digits = (digits << Byte.SIZE) | (i < term.length ? Byte.toUnsignedInt(term[i]) : 0);
        }
        return digits;
    }
}
