package dev.cardea.commit;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import java.util.ArrayDeque;
import java.util.Deque;

/** Which commit last wrote each thing, for as long as some open snapshot is older than that commit. */
final class WriteHistory {
    private record Commit(long sequence, long[] marks) {}

    private final LongLongHashMap lastWritten = new LongLongHashMap();
    private final Deque<Commit> commits = new ArrayDeque<>();

    boolean writtenAfter(long sequence, long mark) {
        return lastWritten.get(mark) > sequence;
    }

    void add(long sequence, LongHashSet marks) {
        Commit commit = new Commit(sequence, marks.toArray());
        commits.add(commit);
        for (long mark : commit.marks) {
            lastWritten.put(mark, sequence);
        }
    }

    /** Forgets the commits up to and including this one. */
    void trim(long sequence) {
        while (!commits.isEmpty() && commits.getFirst().sequence <= sequence) {
            Commit commit = commits.removeFirst();
            for (long mark : commit.marks) {
                if (lastWritten.get(mark) == commit.sequence) {
                    lastWritten.remove(mark);
                }
            }
        }
    }
}
