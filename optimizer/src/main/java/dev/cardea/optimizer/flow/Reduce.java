package dev.cardea.optimizer.flow;

import java.util.Locale;
import java.util.function.Supplier;

/** Reads all its input and yields at most one value, which descends from no traverser. */
public record Reduce(Reduction reduction) implements Op {
    public static final Reduce COUNT = new Reduce(Reduction.Simple.COUNT);

    @Override
    public Stage open(Stage input, Flow flow) {
        Supplier<Reduction.Accumulator> fresh = reduction.open(input.item, flow);
        return new Stage(input, new Item(Shape.VALUE)) {
            private boolean done;

            @Override
            public boolean next() {
                if (done) {
                    return false;
                }
                done = true;
                Reduction.Accumulator accumulator = fresh.get();
                while (input.next()) {
                    accumulator.add();
                }
                item.setValue(accumulator.result(), 1);
                return item.value != Flow.NOTHING;
            }

            @Override
            void forget() {
                done = false;
            }
        };
    }

    @Override
    public Shape output(Shape input) {
        return Shape.VALUE;
    }

    @Override
    public boolean holdsState() {
        return true;
    }

    @Override
    public String toString() {
        return reduction instanceof Reduction.Simple simple
                ? simple.name().toLowerCase(Locale.ROOT)
                : reduction.toString();
    }
}
