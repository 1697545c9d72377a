package dev.cardea.optimizer.flow;

import dev.cardea.draft.EdgeCursor;
import java.util.Arrays;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** Multiplies each vertex's bulk by the number of edges that a hop would follow, and drops those with none. */
public record Degree(Direction direction, @Nullable String[] labels) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        NameList wanted = new NameList(flow.names.edgeLabels(), labels);
        return new Stage(input, input.item) {
            @Override
            public boolean next() {
                while (input.next()) {
                    HopStage.prefetch(item, direction);
                    item.bulk *= EdgeCursor.degree(flow.draft, item.number, direction, wanted.numbers());
                    if (item.bulk != 0) {
                        return true;
                    }
                }
                return false;
            }
        };
    }

    @Override
    public String toString() {
        return "degree(" + direction + "," + Arrays.toString(labels) + ")";
    }
}
