package dev.cardea.optimizer.flow;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongLongScatterMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a body on each vertex, then on its results, and so on, nearest first. It yields the last round's results, and
 * those of the others that pass a check. Between rounds, equal vertices are merged into bulk.
 *
 * @param body leads from vertices to vertices, and holds no state
 * @param fromStart whether the vertex that it starts from is checked too
 */
public record Rounds(List<Op> body, int times, Check emit, boolean fromStart) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        return new Running(this, input, flow);
    }

    @Override
    public String toString() {
        return "rounds(" + times + "," + body + ",emit " + emit + ")";
    }

    private static final class Running extends Stage {
        private final Rounds plan;
        private final Stage input;
        private final Item start = new Item(Shape.VERTEX);
        private final Branch body;
        private final BooleanSupplier emits;
        private Frontier present = new Frontier();
        private Frontier following = new Frontier();
        private @Nullable Stage results;
        private int position;
        private int round;

        Running(Rounds plan, Stage input, Flow flow) {
            super(input, new Item(Shape.VERTEX));
            this.plan = plan;
            this.input = input;
            body = new Branch(plan.body, start, flow);
            emits = plan.emit.open(item, flow);
            item.lookahead = body.result().lookahead;
        }

        @Override
        public boolean next() {
            while (true) {
                if (results != null && results.next()) {
                    item.copy(results.item);
                    if (round == plan.times || goesOn(true)) {
                        return true;
                    }
                } else if (!runNextVertex()) {
                    if (!input.next()) {
                        return false;
                    }
                    round = 0;
                    item.copy(input.item);
                    if (goesOn(plan.fromStart)) {
                        return true;
                    }
                }
            }
        }

        /** Keeps the item for the next round, and says whether it is a result too. */
        private boolean goesOn(boolean checked) {
            following.add(item.number, item.bulk);
            return checked && emits.getAsBoolean();
        }

        private boolean runNextVertex() {
            results = null;
            if (position == present.vertices.size()) {
                if (following.vertices.isEmpty()) {
                    return false;
                }
                present = following;
                following = new Frontier();
                position = 0;
                round++;
            }
            long vertex = present.vertices.get(position++);
            start.setVertex(vertex, 1);
            results = body.run(present.bulks.get(vertex));
            return true;
        }

        @Override
        void forget() {
            results = null;
            position = present.vertices.size();
            following = following.vertices.isEmpty() ? following : new Frontier();
        }
    }

    /** Vertices in the order in which they first came, with their bulks. */
    private static final class Frontier {
        final LongArrayList vertices = new LongArrayList();
        final LongLongHashMap bulks = new LongLongScatterMap();

        void add(long vertex, long bulk) {
            bulks.addTo(vertex, bulk);
            if (bulks.size() > vertices.size()) {
                vertices.add(vertex);
            }
        }
    }
}
