package dev.cardea.commit;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Which commit last wrote each thing, for as long as some open snapshot is older than that commit. */
final class WriteHistory {
    private static final int ENTRY_BYTES = 32;
    private static final int COMMIT_BYTES = 48;

    private record Commit(long sequence, long[] marks) {}

    private final LongLongHashMap lastWritten = new LongLongHashMap();
    private final Deque<Commit> commits = new ArrayDeque<>();

    /** The marks of all commits, also those that a later commit has written again. */
    private long listed;

    boolean writtenAfter(long sequence, long mark) {
        return lastWritten.get(mark) > sequence;
    }

    void add(long sequence, LongHashSet marks) {
        long[] written = marks.toArray();
        for (long mark : written) {
            lastWritten.put(mark, sequence);
        }
        list(sequence, written);
        if (listed > 2L * lastWritten.size()) {
            compact();
        }
    }

    long bytes() {
        return (long) ENTRY_BYTES * lastWritten.size() + Long.BYTES * listed + (long) COMMIT_BYTES * commits.size();
    }

    /** Forgets the commits up to and including this one. */
    void trim(long sequence) {
        while (!commits.isEmpty() && commits.getFirst().sequence <= sequence) {
            Commit commit = unlistFirst();
            for (long mark : commit.marks) {
                if (lastWritten.get(mark) == commit.sequence) {
                    lastWritten.remove(mark);
                }
            }
        }
    }

    /** Leaves each mark with the last commit that wrote it, so that writing the same things again takes no more room. */
    private void compact() {
        for (int left = commits.size(); left > 0; left--) {
            Commit commit = unlistFirst();
            list(
                    commit.sequence,
                    Arrays.stream(commit.marks)
                            .filter(mark -> lastWritten.get(mark) == commit.sequence)
                            .toArray());
        }
    }

    private void list(long sequence, long[] marks) {
        if (marks.length > 0) {
            commits.add(new Commit(sequence, marks));
            listed += marks.length;
        }
    }

    private Commit unlistFirst() {
        Commit commit = commits.removeFirst();
        listed -= commit.marks.length;
        return commit;
    }
}
