package dev.cardea.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.EdgeCursor;
import dev.cardea.draft.IndexTerms;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** The edges of one vertex after another that pass a condition. A vertex with many is served by a vertex-centric index. */
public final class VertexCentricQuery {
    /** Up to about one block, walking the edges beats seeking each of them from an index. */
    private static final int FEW_EDGES = 128;

    private final Draft draft;
    private final Direction direction;
    private final int[] labels;
    private final GraphCentricQuery query;
    private final Predicate<ElementRow> test;
    private final @Nullable IndexDef index;

    /** @param query what is wanted of each vertex's edges; its limit is a hint */
    public VertexCentricQuery(Draft draft, Direction direction, int[] labels, GraphCentricQuery query) {
        this.draft = draft;
        this.direction = direction;
        this.labels = labels;
        this.query = query;
        test = RowFilters.of(query.condition(), Kind.EDGE, draft.catalog().names());
        index = labels.length == 1 ? findIndex() : null;
    }

    /** The index that serves vertices with many edges, if there is one. */
    public @Nullable IndexDef index() {
        return index;
    }

    public boolean usesIndexAt(long vertex) {
        return index != null && EdgeCursor.degree(draft, vertex, direction, labels) > FEW_EDGES;
    }

    /** For a vertex that {@link #usesIndexAt}. For each direction, the first in the query's order up to its limit. Under {@code BOTH} a loop comes twice. */
    public Rows edgesOf(long vertex) {
        IndexDef centric = requireNonNull(index);
        if (direction != Direction.BOTH) {
            return fromIndex(centric, vertex, direction == Direction.OUT);
        }
        return Rows.concat(Iterators.forArray(fromIndex(centric, vertex, true), fromIndex(centric, vertex, false)));
    }

    private Rows fromIndex(IndexDef centric, long vertex, boolean outgoing) {
        return Rows.limit(
                IndexRows.open(
                        draft, requireNonNull(match(centric, IndexTerms.prefix(vertex, outgoing))), query, null, test),
                query.limit());
    }

    private @Nullable IndexDef findIndex() {
        IndexDef best = null;
        int bestScore = 0;
        for (IndexDef candidate : draft.catalog().storedIndexes(Kind.EDGE)) {
            if (candidate.shape() instanceof IndexDef.VertexCentric centric
                    && candidate.state() instanceof IndexDef.Enabled
                    && candidate.label() == labels[0]
                    && (centric.direction() == direction || centric.direction() == Direction.BOTH)) {
                Access.ByIndex access = match(candidate, Fields.EMPTY);
                int score = access == null
                        ? 0
                        : (access.narrows() ? 2 : 0)
                                + (access.ordered() && query.limit() != GraphCentricQuery.NO_LIMIT ? 1 : 0);
                if (score > bestScore) {
                    best = candidate;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    private Access.@Nullable ByIndex match(IndexDef centric, byte[] prefix) {
        return IndexMatcher.match(
                draft.catalog(), centric, prefix, query.condition().conjuncts(), query.order());
    }
}
