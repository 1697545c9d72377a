package dev.cardea.optimizer.flow;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes items on, and notes each for the ops after it.
 *
 * @param value what to note in place of the item; one without a value is dropped
 */
public record Note(Place place, @Nullable Modulator value) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        Supplier<@Nullable Object> values = value == null ? null : value.open(input.item, flow);
        return new Stage(input, input.item) {
            private Origin.@Nullable Noted last;

            @Override
            public boolean next() {
                if (last != null) {
                    flow.origin = last.earlier();
                    last = null;
                }
                while (input.next()) {
                    Item noted = new Item(place.shape());
                    if (values == null) {
                        noted.copy(item);
                        noted.lookahead = item.lookahead;
                    } else {
                        noted.value = values.get();
                    }
                    if (noted.value != Flow.NOTHING) {
                        last = new Origin.Noted(place, noted, flow.origin);
                        flow.origin = last;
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
        return "note(" + place + (value == null ? "" : "=" + value) + ")";
    }
}
