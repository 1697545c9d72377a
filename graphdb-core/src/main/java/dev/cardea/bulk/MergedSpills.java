package dev.cardea.bulk;

import com.google.common.primitives.Longs;

/** The postings of all the spills of a {@link PostingSorter}, in order, through a tournament of their readers. */
final class MergedSpills {
    private static final int MIN_READ_BYTES = 256;
    private static final int MAX_READ_BYTES = 128 << 10;

    private final SpillReader[] readers;
    /** Who lost each match. Match n is between the winners of 2n and 2n + 1, and the readers follow the last match. */
    private final int[] losers;

    private int winner;

    MergedSpills(ScratchFile file, long[] spillEnds, long budget) {
        readers = new SpillReader[spillEnds.length];
        for (int i = 0; i < readers.length; i++) {
            int readBytes = (int) Longs.constrainToRange(budget / readers.length, MIN_READ_BYTES, MAX_READ_BYTES);
            readers[i] = new SpillReader(file, i == 0 ? 0 : spillEnds[i - 1], spillEnds[i], readBytes);
            readers[i].next();
        }
        losers = new int[readers.length];
        winner = readers.length == 0 ? 0 : play(1);
    }

    boolean isEmpty() {
        return readers.length == 0 || least().isExhausted();
    }

    /** The reader that is at the least posting. */
    SpillReader least() {
        return readers[winner];
    }

    void dropLeast() {
        int best = winner;
        readers[best].next();
        for (int match = (best + readers.length) / 2; match > 0; match /= 2) {
            int rival = losers[match];
            if (readers[rival].isBefore(readers[best])) {
                losers[match] = best;
                best = rival;
            }
        }
        winner = best;
    }

    private int play(int match) {
        if (match >= readers.length) {
            return match - readers.length;
        }
        int left = play(2 * match);
        int right = play(2 * match + 1);
        boolean leftWins = readers[left].isBefore(readers[right]);
        losers[match] = leftWins ? right : left;
        return leftWins ? left : right;
    }
}
