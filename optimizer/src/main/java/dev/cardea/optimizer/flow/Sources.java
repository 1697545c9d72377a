package dev.cardea.optimizer.flow;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.catalog.Kind;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import dev.cardea.structure.CardeaVertex;
import dev.cardea.structure.GraphView;
import java.util.Iterator;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** The stages that feed a run. */
public final class Sources {
    private Sources() {}

    /** @param rows asked when the first is needed, and again after a rewind */
    public static Stage ofRows(Kind kind, Supplier<Rows> rows, Flow flow) {
        return new Stage(null, new Item(Shape.of(kind))) {
            private @Nullable Rows open;

            {
                item.lookahead = new SequentialLookahead(item, flow.draft.base());
            }

            @Override
            public boolean next() {
                if (open == null) {
                    open = rows.get();
                }
                flow.tick();
                ElementRow row = open.next();
                if (row != null) {
                    item.setRow(row, 1);
                }
                return row != null;
            }

            @Override
            void forget() {
                open = null;
            }
        };
    }

    /** For a run that only counts: one item whose bulk is the count, if that is known, and otherwise the rows. */
    public static Stage ofCount(Kind kind, Supplier<OptionalLong> count, Supplier<Rows> rows, Flow flow) {
        Stage counted = ofRows(kind, rows, flow);
        return new Stage(counted, counted.item) {
            private boolean asked;
            private boolean known;

            @Override
            public boolean next() {
                if (asked) {
                    return !known && counted.next();
                }
                OptionalLong total = count.get();
                asked = true;
                known = total.isPresent();
                item.bulk = total.orElse(0);
                return known || counted.next();
            }

            @Override
            void forget() {
                asked = false;
            }
        };
    }

    /** The vertices that traversers hold, for a run that starts with a hop. */
    public static Stage ofVertices(Iterator<? extends Traverser.Admin<?>> traversers, Flow flow) {
        return new Stage(null, new Item(Shape.VERTEX)) {
            @Override
            public boolean next() {
                while (traversers.hasNext()) {
                    Traverser.Admin<?> head = traversers.next();
                    CardeaVertex own = ownVertex(head.get(), flow.graph);
                    if (own != null) {
                        flow.head = head;
                        item.setVertex(own.number(), head.bulk());
                        return true;
                    }
                }
                return false;
            }
        };
    }

    /** The vertex that a hop starts from, or null if it is detached and so has no edges to follow. */
    public static @Nullable CardeaVertex ownVertex(Object start, GraphView graph) {
        if (start instanceof CardeaVertex own && own.graph().root() == graph.root()) {
            return own;
        }
        checkArgument(!((Vertex) start).edges(Direction.BOTH).hasNext(), "%s belongs to another graph", start);
        return null;
    }
}
