package dev.cardea.optimizer.flow;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Yields, for each item, the results of child traversals that are run on it alone.
 *
 * @param branches each leads to items of the one shape
 * @param guard if not null, an item that passes takes the first branch, and any other the second
 * @param exclusive whether a branch that has a result ends the search
 */
public record Fork(List<List<Op>> branches, @Nullable Check guard, boolean exclusive, Shape shape) implements Op {
    @Override
    public Stage open(Stage input, Flow flow) {
        Branch[] opened = new Branch[branches.size()];
        Arrays.setAll(opened, i -> new Branch(branches.get(i), input.item, flow));
        BooleanSupplier test = guard == null ? null : guard.open(input.item, flow);
        return new Stage(input, new Item(shape)) {
            private @Nullable Stage results;
            private int next;
            private int end;

            @Override
            public boolean next() {
                Stage running = results;
                while (running == null || !running.next()) {
                    results = null;
                    if (next == end && !enter()) {
                        return false;
                    }
                    flow.tick();
                    running = opened[next++].run(1);
                }
                results = running;
                end = exclusive ? next : end;
                item.copy(running.item);
                item.lookahead = running.item.lookahead;
                item.bulk *= input.item.bulk;
                return true;
            }

            private boolean enter() {
                boolean more = input.next();
                if (more) {
                    next = test == null || test.getAsBoolean() ? 0 : 1;
                    end = test == null ? opened.length : next + 1;
                }
                return more;
            }

            @Override
            void forget() {
                results = null;
                next = end;
            }
        };
    }

    @Override
    public Shape output(Shape input) {
        return shape;
    }

    @Override
    public boolean orders() {
        boolean orders = false;
        for (int i = 0; i < branches.size(); i++) {
            orders |= Op.anyOrders(branches.get(i));
        }
        return orders;
    }

    @Override
    public String toString() {
        return (guard != null ? "choose(" + guard + ")" : exclusive ? "first" : "each") + branches;
    }
}
