package dev.cardea.backfill;

import com.google.common.collect.Iterators;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.EdgeCursor;
import dev.cardea.draft.Elements;
import dev.cardea.draft.Rows;
import dev.cardea.engine.Engine;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import dev.cardea.snapshot.Snapshot;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the elements of one label, or of all, a chunk at a time and each chunk from the latest snapshot, so that it never
 * keeps an old one alive. An element that stays unchanged all the while is seen exactly once.
 */
public final class Sweep {
    private static final int CHUNK = 16_384;

    private final Engine engine;
    private final Kind kind;
    private final int label;
    private final long afterVertex;
    /** Later vertices, and their edges, are committed after the sweep began. */
    private final long lastVertex;

    private @Nullable ElementRow last;
    private boolean done;

    /** @param afterVertex it leaves out the vertices up to this number, or the edges that leave them */
    public Sweep(Engine engine, Kind kind, int label, long afterVertex) {
        this.engine = engine;
        this.kind = kind;
        this.label = label;
        this.afterVertex = afterVertex;
        lastVertex = engine.timeline().latest().head().numbers().vertices().get();
    }

    /** Shows the next chunk to a visitor, which ends the chunk early by returning false. */
    public void advance(BiPredicate<Draft, ElementRow> visitor) {
        engine.requireOpen();
        try (Snapshot snapshot = engine.timeline().acquire()) {
            Draft state = new Draft(snapshot);
            Rows rows = remaining(state);
            for (int seen = 0; seen < CHUNK; seen++) {
                ElementRow row = rows.next();
                if (row == null) {
                    done = true;
                    return;
                }
                last = row;
                if (!visitor.test(state, row)) {
                    return;
                }
            }
        }
    }

    public boolean isDone() {
        return done;
    }

    /** The vertex up to which nothing is left to see. */
    long finishedVertex() {
        return last == null ? afterVertex : last instanceof EdgeRow edge ? edge.out() - 1 : last.number();
    }

    private Rows remaining(Draft state) {
        if (!(last instanceof EdgeRow edge)) {
            return Elements.withLabel(state, kind, label, finishedVertex() + 1, lastVertex + 1);
        }
        EdgeCursor siblings = new EdgeCursor(state).openAfter(edge, label != Slots.EVERY_LABEL);
        return Rows.concat(Iterators.forArray(
                () -> siblings.next() ? siblings.row() : null,
                Elements.withLabel(state, kind, label, edge.out() + 1, lastVertex + 1)));
    }
}
