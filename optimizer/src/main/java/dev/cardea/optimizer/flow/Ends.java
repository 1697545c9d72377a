package dev.cardea.optimizer.flow;

import dev.cardea.layout.EdgeRow;
import java.util.Locale;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * From an edge to its vertices.
 *
 * @param direction null for the end other than the one that the edge was reached from
 */
public record Ends(@Nullable Direction direction) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        return new Stage(input, new Item(Shape.VERTEX)) {
            private boolean secondDue;

            @Override
            public boolean next() {
                if (!secondDue && !input.next()) {
                    return false;
                }
                EdgeRow edge = (EdgeRow) flow.rowOf(input.item);
                item.setVertex(
                        direction == null
                                ? edge.otherEnd(input.item.from)
                                : secondDue || direction == Direction.IN ? edge.in() : edge.out(),
                        input.item.bulk);
                secondDue = !secondDue && direction == Direction.BOTH;
                return true;
            }

            @Override
            void forget() {
                secondDue = false;
            }
        };
    }

    @Override
    public Shape output(Shape input) {
        return Shape.VERTEX;
    }

    @Override
    public String toString() {
        return (direction == null ? "other" : direction.name().toLowerCase(Locale.ROOT)) + "V";
    }
}
