package dev.cardea.optimizer.rule;

import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Distinct;
import dev.cardea.optimizer.flow.Ends;
import dev.cardea.optimizer.flow.Fork;
import dev.cardea.optimizer.flow.Gather;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Note;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.Reduction;
import dev.cardea.optimizer.flow.Rounds;
import dev.cardea.optimizer.flow.Shape;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Decides where a plan merges equal vertices into bulk: between a hop and dear work on what it leads to. */
public final class Gathering {
    private Gathering() {}

    /** @param dearAfter whether what follows the plan does much work for each result */
    public static void insert(List<Op> ops, boolean dearAfter) {
        boolean repeats = false;
        // Whether each item has an origin of its own. Only items of one origin are merged.
        boolean apart = false;
        for (int i = 0; i < ops.size(); i++) {
            Op op = ops.get(i);
            if (op.orders()) {
                // Gathering would disturb the order.
                return;
            }
            if (repeats && isDear(op)) {
                ops.add(i++, new Gather());
                repeats = false;
            }
            if (op instanceof Distinct || op instanceof Note || !op.isFilter()) {
                repeats = (op instanceof Ends ends && (!apart || ends.direction() == Direction.BOTH))
                        || op instanceof Rounds
                        || (op instanceof Fork fork && fork.shape() == Shape.VERTEX)
                        || (op instanceof Hop hop && !hop.toEdges());
                apart = op instanceof Note || (apart && op.isFilter());
            }
        }
        if (repeats && dearAfter) {
            ops.add(new Gather());
        }
    }

    private static boolean isDear(Op op) {
        return op instanceof Hop
                || op instanceof Rounds
                || (op instanceof Fork fork && fork.shape() != Shape.VALUE)
                || (op instanceof Keep keep && keep.check() instanceof Check.Yields)
                || (op instanceof Reduce reduce
                        && reduce.reduction() instanceof Reduction.Grouped grouped
                        && grouped.ops().stream().anyMatch(Hop.class::isInstance));
    }
}
