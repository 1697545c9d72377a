package dev.cardea.optimizer.rule;

import dev.cardea.optimizer.flow.Distinct;
import dev.cardea.optimizer.flow.Gather;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Ordering;
import java.util.List;

/** Decides where a plan merges equal vertices into bulk. */
public final class Gathering {
    private Gathering() {}

    /** Gathers before a hop that follows two or more since the vertices were last known to be distinct. */
    public static void insert(List<Op> ops) {
        int hops = 0;
        for (int i = 0; i < ops.size(); i++) {
            Op op = ops.get(i);
            if (op instanceof Ordering) {
                // Gathering would disturb the order.
                return;
            }
            if (op instanceof Distinct) {
                hops = 0;
            } else if (op instanceof Hop && ++hops > 2) {
                ops.add(i++, new Gather());
            }
        }
    }
}
