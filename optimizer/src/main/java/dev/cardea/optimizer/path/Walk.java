package dev.cardea.optimizer.path;

import dev.cardea.catalog.Kind;
import dev.cardea.catalog.Names;
import dev.cardea.draft.Draft;
import dev.cardea.draft.EdgeCursor;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.query.RowFilters;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** The edges of one vertex after another that a route may follow, forwards or backwards. */
final class Walk {
    private final Draft draft;
    private final Direction direction;
    private final int[] labels;
    private final @Nullable Predicate<ElementRow> test;
    private final EdgeCursor cursor;

    Walk(Draft draft, Hop hop, boolean backwards) {
        this.draft = draft;
        Names names = draft.catalog().names();
        direction = backwards ? hop.direction().opposite() : hop.direction();
        labels = names.edgeLabels().findAll(hop.labels());
        test = hop.edges().condition().isAlways()
                ? null
                : RowFilters.of(hop.edges().condition(), Kind.EDGE, names);
        cursor = new EdgeCursor(draft);
    }

    long degree(long vertex) {
        return EdgeCursor.degree(draft, vertex, direction, labels);
    }

    void open(long vertex) {
        checkInterrupt();
        cursor.open(vertex, direction, labels);
    }

    /** Only the edges to one neighbour. */
    void open(long vertex, long neighbour) {
        checkInterrupt();
        cursor.open(vertex, direction, labels, neighbour);
    }

    private static void checkInterrupt() {
        if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
    }

    boolean next() {
        while (cursor.next()) {
            if (test == null || test.test(cursor.row())) {
                return true;
            }
        }
        return false;
    }

    long neighbour() {
        return cursor.neighbour();
    }

    EdgeRow edge() {
        return cursor.row();
    }
}
