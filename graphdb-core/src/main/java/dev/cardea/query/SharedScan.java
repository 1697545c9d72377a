package dev.cardea.query;

import com.google.common.collect.AbstractIterator;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Rows;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A scan of one snapshot that several threads read, each taking the next stretch of vertices when it needs more. */
public final class SharedScan {
    /** Below this many rows, waking another thread saves little. */
    static final long LEAST_ROWS = 20_000;

    private static final int STRETCHES = 256;

    private final Execution whole;
    private final int @Nullable [] labels;
    private final long lastVertex;
    private final long stretch;
    private final AtomicLong next = new AtomicLong();

    SharedScan(Execution whole, int @Nullable [] labels, long lastVertex) {
        this.whole = whole;
        this.labels = labels;
        this.lastVertex = lastVertex;
        // A round size stays the same while the graph grows.
        stretch = Math.max(1024, Long.highestOneBit(2 * lastVertex / STRETCHES));
    }

    /** @param own one thread's draft of the snapshot, with no changes */
    public Rows rows(Draft own) {
        return Rows.concat(new AbstractIterator<>() {
            @Override
            protected @Nullable Rows computeNext() {
                long from = next.getAndAdd(stretch);
                return from > lastVertex
                        ? endOfData()
                        : whole.part(own, new Access.Scan(labels, Math.max(1, from), from + stretch));
            }
        });
    }

    /** Hands out no more stretches. */
    public void abandon() {
        next.set(lastVertex + 1);
    }

    /** Call once every thread has read its rows to the end. */
    public void finish() {
        whole.finish();
    }
}
