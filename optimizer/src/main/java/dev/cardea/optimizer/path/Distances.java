package dev.cardea.optimizer.path;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongIntScatterMap;
import com.carrotsearch.hppc.cursors.LongCursor;
import org.jspecify.annotations.Nullable;

/** How many hops each vertex is from a goal, at least. It learns more, one ring around the goals at a time, when asked to. */
final class Distances {
    static final int UNREACHABLE = Integer.MAX_VALUE / 2;

    private final Walk back;
    private final LongIntHashMap known = new LongIntScatterMap();
    private LongArrayList ring = new LongArrayList();
    /** The least distance of a vertex that is not known. */
    private int beyond;

    /**
     * @param goals null if they cannot be listed cheaply, and then it knows nothing
     * @param closed vertices that no path may pass
     */
    Distances(Walk back, long @Nullable [] goals, LongHashSet closed) {
        this.back = back;
        if (goals == null) {
            return;
        }
        for (LongCursor vertex : closed) {
            known.put(vertex.value, UNREACHABLE);
        }
        for (long goal : goals) {
            if (known.putIfAbsent(goal, 0)) {
                ring.add(goal);
            }
        }
        beyond = ring.isEmpty() ? UNREACHABLE : 1;
    }

    int atLeast(long vertex) {
        return known.getOrDefault(vertex, beyond);
    }

    /** Adds rings for as long as together they have no more edges than the budget. */
    void learn(long budget) {
        long left = budget;
        while (!ring.isEmpty()) {
            for (int i = 0; i < ring.size() && left >= 0; i++) {
                left -= 1 + back.degree(ring.get(i));
            }
            if (left < 0) {
                return;
            }
            addRing();
        }
    }

    private void addRing() {
        LongArrayList next = new LongArrayList();
        for (int i = 0; i < ring.size(); i++) {
            for (back.open(ring.get(i)); back.next(); ) {
                if (known.putIfAbsent(back.neighbour(), beyond)) {
                    next.add(back.neighbour());
                }
            }
        }
        ring = next;
        beyond = next.isEmpty() ? UNREACHABLE : beyond + 1;
    }
}
