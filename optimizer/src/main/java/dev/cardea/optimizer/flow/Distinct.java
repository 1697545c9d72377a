package dev.cardea.optimizer.flow;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes on, once, the first item with each value of a modulator. */
public record Distinct(Modulator by) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        boolean byNumber = by == Modulator.Token.SELF && input.item.shape != Shape.VALUE;
        Supplier<@Nullable Object> values = by.open(input.item, flow);
        return new Stage(input, input.item) {
            private @Nullable NumberSet numbers;
            private @Nullable Set<@Nullable Object> seen;

            @Override
            public boolean next() {
                while (input.next()) {
                    if (byNumber ? isNewElement() : isNewValue()) {
                        item.bulk = 1;
                        return true;
                    }
                }
                return false;
            }

            private boolean isNewElement() {
                if (numbers == null) {
                    numbers = new NumberSet(
                            flow.draft.head().numbers().of(item.shape.kind()).get());
                }
                return numbers.add(item.number);
            }

            private boolean isNewValue() {
                if (seen == null) {
                    seen = new HashSet<>();
                }
                Object value = values.get();
                return value != Flow.NOTHING && seen.add(value);
            }

            @Override
            void forget() {
                numbers = null;
                seen = null;
            }
        };
    }

    @Override
    public boolean isFilter() {
        return true;
    }

    @Override
    public boolean holdsState() {
        return true;
    }

    @Override
    public String toString() {
        return by == Modulator.Token.SELF ? "dedup" : "dedup(" + by + ")";
    }
}
