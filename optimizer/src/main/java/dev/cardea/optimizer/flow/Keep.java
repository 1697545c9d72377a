package dev.cardea.optimizer.flow;

import dev.cardea.query.Condition;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Passes on the items that pass a check. */
public record Keep(Check check) implements Op {
    /** The check, if it reads only the element's own row. */
    public static @Nullable Condition conditionOf(Op op) {
        return op instanceof Keep keep && keep.check instanceof Check.OfRow row ? row.condition() : null;
    }

    @Override
    public Stage open(Stage input, Flow flow) {
        BooleanSupplier test = check.open(input.item, flow);
        return new Stage(input, input.item) {
            @Override
            public boolean next() {
                while (input.next()) {
                    if (test.getAsBoolean()) {
                        return true;
                    }
                }
                return false;
            }
        };
    }

    @Override
    public boolean isFilter() {
        return true;
    }

    @Override
    public String toString() {
        return "filter(" + check + ")";
    }
}
