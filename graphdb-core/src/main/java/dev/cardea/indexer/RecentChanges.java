package dev.cardea.indexer;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The elements whose documents recent commits changed, for queries to judge by themselves. Bounded in size. */
final class RecentChanges {
    private static final int MAX_ELEMENTS = 1_000_000;

    /** What a commit costs to remember, in elements. */
    private static final int COMMIT_COST = 10;

    private final NavigableMap<Long, long[]> byCommit = new TreeMap<>();
    private long floor;
    private long size;

    /** @param floor the last commit that it will not hear of */
    RecentChanges(long floor) {
        this.floor = floor;
    }

    /** A commit that failed leaves its number to the next, whose elements replace its own. */
    synchronized void add(long sequence, long[] elements) {
        long[] failed = byCommit.put(sequence, elements);
        size += elements.length + (failed == null ? COMMIT_COST : -failed.length);
        while (size > MAX_ELEMENTS) {
            trim(byCommit.firstKey());
        }
    }

    /** Notes a commit that changed too many elements to remember. */
    synchronized void addTooMany(long sequence) {
        trim(sequence);
        floor = sequence;
    }

    /** Forgets the commits up to and including this one. */
    synchronized void trim(long sequence) {
        while (!byCommit.isEmpty() && byCommit.firstKey() <= sequence) {
            floor = byCommit.firstKey();
            size -= byCommit.pollFirstEntry().getValue().length + COMMIT_COST;
        }
    }

    synchronized boolean reachesBackTo(long sequence) {
        return sequence >= floor;
    }

    /** Hands over the elements of the commits after this one, or returns false if some are forgotten. */
    synchronized boolean collectAfter(long sequence, Consumer<long[]> elements) {
        if (reachesBackTo(sequence)) {
            byCommit.tailMap(sequence, false).values().forEach(elements);
        }
        return reachesBackTo(sequence);
    }
}
