package dev.cardea.optimizer.path;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongScatterSet;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Rows;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.VertexRow;
import dev.cardea.query.Access;
import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.Queries;
import dev.cardea.query.RowFilters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lists a route's paths from one vertex after another, in rounds of growing length. Each round is a depth-first walk that
 * turns back where no goal is near enough. Between rounds it spends as much on {@link Distances} as the round cost.
 */
public final class PathSearch {
    /** A ring costs more for each edge than a round, but serves every later round. */
    private static final int LEARNING_SHARE = 2;

    /** With more goals than this, one is near enough to find without help. */
    private static final int MAX_GOALS = 1000;

    /** A seek costs about as much as trying this many edges. */
    private static final int SEEK_COST = 8;

    private final Draft draft;
    private final Route route;
    private final Predicate<ElementRow> passable;
    private final Predicate<ElementRow> goal;
    private final Walk back;
    private final long @Nullable [] goals;
    private Distances distances;
    /** At each depth, the edge that the present path takes. */
    private final List<Walk> walks = new ArrayList<>();

    private final LongHashSet onPath = new LongScatterSet();
    private long start;
    private int depth = -1;
    private int length;
    private int nextLength = Distances.UNREACHABLE;
    private long work;

    public PathSearch(Draft draft, Queries queries, Route route) {
        this.draft = draft;
        this.route = route;
        passable = RowFilters.of(route.passable(), Kind.VERTEX, draft.catalog().names());
        goal = RowFilters.of(route.goal(), Kind.VERTEX, draft.catalog().names());
        back = new Walk(draft, route.hop(), true);
        goals = list(draft, queries, GraphCentricQuery.of(Kind.VERTEX, route.goal()));
        distances = new Distances(back, null, onPath);
    }

    private static long @Nullable [] list(Draft draft, Queries queries, GraphCentricQuery query) {
        Access access = queries.plan(draft, query);
        if (access instanceof Access.Scan) {
            return null;
        }
        LongArrayList numbers = new LongArrayList();
        Rows.limit(queries.run(draft, query, access, 0), MAX_GOALS + 1L).forEach(goal -> numbers.add(goal.number()));
        return numbers.size() > MAX_GOALS ? null : numbers.toArray();
    }

    /** @param visited the vertices that the path has had before its start, and must not come back to */
    public void begin(long vertex, long[] visited) {
        onPath.release();
        onPath.addAll(visited);
        onPath.add(vertex);
        distances = new Distances(back, goals, onPath);
        start = vertex;
        depth = -1;
        nextLength = 1;
        work = walk(0).degree(vertex);
    }

    /** Moves to the next path, if there is one. */
    public boolean next() {
        while (depth >= 0 || beginRound()) {
            Walk walk = walks.get(depth);
            if (!walk.next()) {
                if (--depth >= 0) {
                    onPath.remove(walks.get(depth).neighbour());
                }
            } else if (step(walk.neighbour())) {
                return true;
            }
        }
        return false;
    }

    /** How many hops the present path has. */
    public int length() {
        return length;
    }

    public EdgeRow edge(int hop) {
        return walks.get(hop).edge();
    }

    public long vertex(int hop) {
        return walks.get(hop).neighbour();
    }

    private boolean beginRound() {
        if (nextLength >= Distances.UNREACHABLE) {
            return false;
        }
        distances.learn(LEARNING_SHARE * work);
        work = 0;
        length = nextLength;
        nextLength = Distances.UNREACHABLE;
        depth = 0;
        walk(0).open(start);
        return true;
    }

    /** Whether the path ends here, with this round's length. If it may go on from here, it does. */
    private boolean step(long vertex) {
        work++;
        int hops = depth + 1;
        int least = hops + distances.atLeast(vertex);
        // Only a way that is open may call for another round, or the rounds would never end.
        if ((least > length && least >= nextLength) || onPath.contains(vertex)) {
            return false;
        }
        if (least > length) {
            nextLength = least;
            return false;
        }
        VertexRow row = draft.vertex(vertex);
        if (row == null || !passable.test(row)) {
            return false;
        }
        if (goal.test(row)) {
            return hops == length;
        }
        if (hops == length) {
            nextLength = length + 1;
        } else {
            onPath.add(vertex);
            descend(vertex);
        }
        return false;
    }

    /** The last hop to a lone goal is sought, where there are many edges to walk. */
    private void descend(long vertex) {
        Walk walk = walk(++depth);
        if (depth == length - 1 && goals != null && goals.length == 1 && walk.degree(vertex) > SEEK_COST) {
            walk.open(vertex, goals[0]);
            work += SEEK_COST;
            // The edges left out may be open. If none is, the next round is the last.
            nextLength = length + 1;
        } else {
            walk.open(vertex);
        }
    }

    private Walk walk(int atDepth) {
        if (atDepth == walks.size()) {
            walks.add(new Walk(draft, route.hop(), false));
        }
        return walks.get(atDepth);
    }
}
