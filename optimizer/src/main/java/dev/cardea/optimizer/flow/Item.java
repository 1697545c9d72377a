package dev.cardea.optimizer.flow;

import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import org.jspecify.annotations.Nullable;

/** The present result of a stage. Its stage overwrites it; a filter shares the item of the stage before it. */
public final class Item {
    private static final long NOWHERE = 0;

    final Shape shape;
    /** How many equal results this stands for. */
    long bulk = 1;

    long number;
    /** Of an edge, always; of a vertex, once something has needed it. */
    @Nullable
    ElementRow row;

    @Nullable
    Object value;
    /** Of an edge, the vertex that it was reached from. */
    long from = NOWHERE;
    /** Of a vertex, if the next ones are known. */
    @Nullable
    Lookahead lookahead;

    Item(Shape shape) {
        this.shape = shape;
    }

    public long bulk() {
        return bulk;
    }

    void setVertex(long vertex, long count) {
        number = vertex;
        row = null;
        bulk = count;
    }

    void setRow(ElementRow element, long count) {
        number = element.number();
        row = element;
        bulk = count;
    }

    void setValue(@Nullable Object content, long count) {
        value = content;
        bulk = count;
    }

    void copy(Item other) {
        bulk = other.bulk;
        number = other.number;
        row = other.row;
        value = other.value;
        from = other.from;
    }

    /** Readies a slot of this vertex, and of those that are about to follow it. */
    void prefetch(Slots.Part part) {
        if (lookahead != null) {
            lookahead.prefetch(part);
        }
    }
}
