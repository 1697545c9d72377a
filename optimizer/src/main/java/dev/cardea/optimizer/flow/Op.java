package dev.cardea.optimizer.flow;

import java.util.List;

/** One step of a plan. */
public interface Op {
    Stage open(Stage input, Flow flow);

    /** What it yields, given what it gets. */
    default Shape output(Shape input) {
        return input;
    }

    /** Whether it only passes on, drops or reorders its input, and so adds nothing to a path. */
    default boolean isFilter() {
        return false;
    }

    /** Whether what it yields for an item depends on other items. */
    default boolean holdsState() {
        return false;
    }

    /** Whether its results come in an order that has been asked for. */
    default boolean orders() {
        return false;
    }

    static boolean anyOrders(List<Op> ops) {
        boolean orders = false;
        for (int i = 0; !orders && i < ops.size(); i++) {
            orders = ops.get(i).orders();
        }
        return orders;
    }

    static Shape outputOfAll(List<Op> ops, Shape input) {
        Shape shape = input;
        for (Op op : ops) {
            shape = op.output(shape);
        }
        return shape;
    }

    static Stage openAll(List<Op> ops, Stage source, Flow flow) {
        Stage stage = source;
        for (int i = 0; i < ops.size(); i++) {
            stage = ops.get(i).open(stage, flow);
        }
        return stage;
    }
}
