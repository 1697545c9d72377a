package dev.cardea.optimizer;

import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;

/** Goes before a range, which would otherwise ask for one result more than it needs. After a loop that one may never come. */
final class EnoughStep<S> extends AbstractStep<S, S> {
    private static final long serialVersionUID = 1L;

    private final long enough;
    private long passed;

    EnoughStep(Traversal.Admin<?, ?> traversal, long enough) {
        super(traversal);
        this.enough = enough;
    }

    @Override
    protected Traverser.Admin<S> processNextStart() {
        if (hasHadEnough()) {
            throw FastNoSuchElementException.instance();
        }
        Traverser.Admin<S> traverser = starts.next();
        passed += traverser.bulk();
        return traverser;
    }

    @Override
    public void reset() {
        super.reset();
        passed = 0;
    }

    boolean hasHadEnough() {
        return passed >= enough;
    }
}
