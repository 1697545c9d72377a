package dev.cardea.optimizer.flow;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.Kind;
import dev.cardea.catalog.Names;
import dev.cardea.draft.Draft;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import dev.cardea.layout.VertexRow;
import dev.cardea.structure.GraphView;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** What the stages of one run share. */
public final class Flow {
    /** What a modulator or a reduction gives when it has no result. */
    static final Object NOTHING = new Object();

    final GraphView graph;
    final Draft draft;
    final Names names;

    @Nullable
    Origin origin;

    private int work;

    public Flow(GraphView graph, Draft draft) {
        this.graph = graph;
        this.draft = draft;
        this.names = draft.catalog().names();
    }

    public GraphView graph() {
        return graph;
    }

    /** The traverser that the present items descend from, if they descend from one. */
    public Traverser.@Nullable Admin<?> head() {
        return origin instanceof Origin.Head head ? head.traverser() : null;
    }

    /** The item as Gremlin's steps and users know it. */
    public @Nullable Object objectOf(Item item) {
        if (item.shape == Shape.VALUE) {
            return item.value;
        }
        if (item.row == null && draft.head().vertices().userIds() == 0) {
            return graph.vertex(draft, item.number);
        }
        return graph.element(draft, rowOf(item));
    }

    ElementRow rowOf(Item item) {
        ElementRow row = item.row;
        if (row == null) {
            item.prefetch(Slots.Part.ROW);
            row = vertex(item.number);
            item.row = row;
        }
        return row;
    }

    /** A vertex that a later step has just removed still has its id and label. */
    ElementRow vertex(long number) {
        VertexRow row = draft.vertex(number);
        return row != null
                ? row
                : requireNonNull(draft.changeOf(Kind.VERTEX, number)).shown();
    }

    /** Every loop that may go on for long without a result calls this, so that an interrupt or a full heap ends it. */
    void tick() {
        draft.heap().step();
        if ((++work & 0x3FF) == 0 && Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
    }
}
