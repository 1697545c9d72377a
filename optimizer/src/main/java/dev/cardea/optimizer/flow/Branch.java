package dev.cardea.optimizer.flow;

import java.util.List;

/** A child traversal, run anew for each item of its parent. */
final class Branch {
    private final Item subject;
    private final Item start;
    private final Stage last;
    private boolean waiting;

    Branch(List<Op> ops, Item subject, Flow flow) {
        this.subject = subject;
        start = new Item(subject.shape);
        Stage source = new Stage(null, start) {
            @Override
            public boolean next() {
                boolean yields = waiting;
                waiting = false;
                return yields;
            }
        };
        last = Op.openAll(ops, source, flow);
    }

    /** Starts on the parent's present item, and returns the stage with the results. */
    Stage run(long bulk) {
        last.rewind();
        start.copy(subject);
        start.lookahead = subject.lookahead;
        start.bulk = bulk;
        waiting = true;
        return last;
    }

    Item result() {
        return last.item;
    }
}
