package dev.cardea.optimizer.flow;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Replaces each item by a modulator's value, and drops those that have none. */
public record Apply(Modulator modulator) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        Supplier<@Nullable Object> values = modulator.open(input.item, flow);
        return new Stage(input, new Item(Shape.VALUE)) {
            @Override
            public boolean next() {
                while (input.next()) {
                    Object value = values.get();
                    if (value != Flow.NOTHING) {
                        item.setValue(value, input.item.bulk);
                        return true;
                    }
                }
                return false;
            }
        };
    }

    @Override
    public Shape output(Shape input) {
        return Shape.VALUE;
    }

    @Override
    public String toString() {
        return "map(" + modulator + ")";
    }
}
