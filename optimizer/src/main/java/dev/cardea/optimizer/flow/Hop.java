package dev.cardea.optimizer.flow;

import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.query.Condition;
import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.VertexCentricQuery;
import java.util.Arrays;
import java.util.Locale;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * From a vertex to its edges, or through them to its neighbours.
 *
 * @param labels none for any
 * @param edges its condition is applied. Its order and limit allow it to leave out edges that a later op would.
 * @param neighbours if not null, it may leave out edges to other vertices, because a later op would
 */
public record Hop(
        Direction direction,
        @Nullable String[] labels,
        boolean toEdges,
        GraphCentricQuery edges,
        @Nullable Neighbours neighbours)
        implements Op {
    private static final GraphCentricQuery EVERY_EDGE = GraphCentricQuery.of(Kind.EDGE, Condition.always());

    public static Hop of(Direction direction, @Nullable String[] labels, boolean toEdges) {
        return new Hop(direction, labels, toEdges, EVERY_EDGE, null);
    }

    public Hop withEdges(GraphCentricQuery query) {
        return new Hop(direction, labels, toEdges, query, neighbours);
    }

    public Hop withNeighbours(Neighbours kept) {
        return new Hop(direction, labels, toEdges, edges, kept);
    }

    public Hop toNeighbours() {
        return new Hop(direction, labels, false, edges, neighbours);
    }

    /** Whether it follows every edge of its labels. */
    public boolean isPlain() {
        return wantsEveryEdge() && neighbours == null;
    }

    /** The vertex-centric query that may serve it, or null if it has no use for one. */
    public @Nullable VertexCentricQuery centricQuery(Draft draft) {
        if (wantsEveryEdge()
                || labels.length != 1
                || draft.catalog().storedIndexes(Kind.EDGE).isEmpty()) {
            return null;
        }
        VertexCentricQuery query = new VertexCentricQuery(
                draft, direction, draft.catalog().names().edgeLabels().findAll(labels), edges);
        return query.index() == null ? null : query;
    }

    @Override
    public Stage open(Stage input, Flow flow) {
        return new HopStage(this, input, flow);
    }

    @Override
    public Shape output(Shape input) {
        return toEdges ? Shape.EDGE : Shape.VERTEX;
    }

    @Override
    public String toString() {
        String filter = edges.condition().isAlways() ? "" : " by " + edges.condition();
        return direction.name().toLowerCase(Locale.ROOT)
                + (toEdges ? "E" : "")
                + Arrays.toString(labels)
                + filter
                + (neighbours == null ? "" : " toward " + neighbours);
    }

    private boolean wantsEveryEdge() {
        return edges.condition().isAlways() && edges.order().isEmpty();
    }
}
