package dev.cardea.optimizer.flow;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.catalog.Kind;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import dev.cardea.structure.CardeaVertex;
import dev.cardea.structure.GraphView;
import java.util.Iterator;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** The stages that feed a run. */
public final class Sources {
    private Sources() {}

    public static Stage ofRows(Kind kind, Rows rows, Flow flow) {
        return new Stage(null, new Item(Shape.of(kind))) {
            {
                item.lookahead = new SequentialLookahead(item, flow.draft);
            }

            @Override
            public boolean next() {
                flow.tick();
                ElementRow row = rows.next();
                if (row != null) {
                    item.setRow(row, 1);
                }
                return row != null;
            }
        };
    }

    /** A reduction's result that is known already. */
    public static Stage ofValue(Object result) {
        return new Stage(null, new Item(Shape.VALUE)) {
            private boolean done = result == Flow.NOTHING;

            @Override
            public boolean next() {
                item.setValue(result, 1);
                boolean first = !done;
                done = true;
                return first;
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
                        flow.origin = new Origin.Head(head);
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
