package dev.cardea.optimizer.flow;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongIntScatterMap;
import dev.cardea.draft.EdgeCursor;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * How many edges lead from each vertex to a hop's targets. It reads them from the targets' side, once, when seeking them
 * from one start after another has cost as much as that will.
 */
final class Backlinks {
    static final int UNKNOWN = -1;

    /** A seek at a vertex that is not at hand costs about as much as noting this many edges. */
    private static final int VISIT_COST = 64;

    private static final int MAX_EDGES = 1 << 18;

    private final Flow flow;
    private final Direction back;
    private final NameList labels;

    private long @Nullable [] targets;
    private long revision;
    private long visits;
    private long degree;
    private @Nullable LongIntHashMap counts;

    /** @param direction the hop's own */
    Backlinks(Flow flow, Direction direction, NameList labels) {
        this.flow = flow;
        this.back = direction.opposite();
        this.labels = labels;
    }

    /**
     * The number of edges from a vertex, or {@link #UNKNOWN}.
     *
     * @param wanted the same array for as long as the targets are the same
     */
    int from(long vertex, long[] wanted) {
        if (wanted != targets || revision != flow.draft.revision()) {
            targets = wanted;
            revision = flow.draft.revision();
            visits = 0;
            counts = null;
        }
        if (counts == null && isWorthReading(wanted)) {
            counts = read(wanted);
        }
        return counts == null ? UNKNOWN : counts.get(vertex);
    }

    private boolean isWorthReading(long[] wanted) {
        // Learning a target's degree is a visit too.
        if (++visits == wanted.length + 1L) {
            degree = 0;
            for (long target : wanted) {
                degree += EdgeCursor.degree(flow.draft, target, back, labels.numbers());
            }
        }
        return visits > wanted.length && degree <= Math.min(VISIT_COST * visits, MAX_EDGES);
    }

    private LongIntHashMap read(long[] wanted) {
        LongIntHashMap found = new LongIntScatterMap((int) degree);
        EdgeCursor edges = new EdgeCursor(flow.draft);
        for (long target : wanted) {
            for (edges.open(target, back, labels.numbers()); edges.next(); ) {
                // Most neighbours come once, and addTo would look each up twice.
                int earlier = found.put(edges.neighbour(), 1);
                if (earlier > 0) {
                    found.put(edges.neighbour(), earlier + 1);
                }
            }
        }
        return found;
    }
}
