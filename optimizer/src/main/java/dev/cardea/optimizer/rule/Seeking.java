package dev.cardea.optimizer.rule;

import com.google.common.collect.Iterables;
import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Neighbours;
import dev.cardea.optimizer.flow.Note;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.query.Condition;
import dev.cardea.query.Ids;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells each hop which neighbours the filters after it would keep, where those may be few enough to seek. */
public final class Seeking {
    private Seeking() {}

    /** @param pure false if a write may change, during a hop, which vertices pass a test of their properties */
    public static void insert(List<Op> ops, boolean pure) {
        for (int i = 0; i + 1 < ops.size(); i++) {
            if (ops.get(i) instanceof Hop hop) {
                Neighbours kept = keptBy(ops.subList(i + 1, ops.size()), hop, !hop.toEdges(), pure);
                if (kept != null) {
                    ops.set(i, hop.withNeighbours(kept));
                }
            }
        }
    }

    /** @param arrived whether the first op gets the hop's neighbours, and not its edges */
    private static @Nullable Neighbours keptBy(List<Op> later, Hop hop, boolean arrived, boolean pure) {
        Neighbours kept = null;
        for (int i = 0; kept == null && i < later.size(); i++) {
            Op op = later.get(i);
            if (!arrived && Rule.isFarEnd(hop, op)) {
                return keptBy(later.subList(i + 1, later.size()), hop, true, pure);
            } else if (op instanceof Keep keep) {
                kept = arrived ? keptBy(keep.check(), later, pure) : keptByChild(keep.check(), hop, pure);
            } else if (!(op instanceof Note)) {
                break;
            }
        }
        return kept;
    }

    private static @Nullable Neighbours keptByChild(Check check, Hop hop, boolean pure) {
        // A reduction has a result even for no input.
        return check instanceof Check.Yields child && child.ops().stream().noneMatch(Reduce.class::isInstance)
                ? keptBy(child.ops(), hop, false, pure)
                : null;
    }

    private static @Nullable Neighbours keptBy(Check check, List<Op> later, boolean pure) {
        if (check instanceof Check.SameAs same
                && same.wanted()
                && !Iterables.any(later, op -> op instanceof Note note && note.place() == same.place())) {
            return new Neighbours.Noted(same.place());
        }
        if (!(check instanceof Check.OfRow row)) {
            return null;
        }
        List<Condition> conjuncts = row.condition().conjuncts();
        if (Ids.passing(conjuncts) != null || (pure && Iterables.any(conjuncts, Condition::isEquality))) {
            return new Neighbours.Passing(row.condition());
        }
        return null;
    }
}
