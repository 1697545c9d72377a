package dev.cardea.optimizer;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;

/** Strategies whose clones share one set until they change, because every traversal starts with a clone. */
final class SharedStrategies extends DefaultTraversalStrategies {
    private static final long serialVersionUID = 1L;

    private boolean standard;

    static SharedStrategies standard(List<TraversalStrategy<?>> strategies) {
        SharedStrategies all = new SharedStrategies();
        all.addStrategies(strategies.toArray(new TraversalStrategy<?>[0]));
        all.standard = true;
        return all;
    }

    /** Whether they are Cardea's own, with none added or removed. */
    static boolean areStandard(TraversalStrategies strategies) {
        return strategies instanceof SharedStrategies shared && shared.standard;
    }

    @Override
    @CanIgnoreReturnValue
    public TraversalStrategies addStrategies(TraversalStrategy<?>... strategies) {
        unshare();
        return super.addStrategies(strategies);
    }

    @Override
    @SafeVarargs
    @SuppressWarnings({"rawtypes", "varargs"}) // TinkerPop's signature.
    public final TraversalStrategies removeStrategies(Class<? extends TraversalStrategy>... types) {
        unshare();
        return super.removeStrategies(types);
    }

    private void unshare() {
        traversalStrategies = new LinkedHashSet<>(traversalStrategies);
        standard = false;
    }

    @Override
    public SharedStrategies clone() {
        SharedStrategies clone = new SharedStrategies();
        clone.traversalStrategies = traversalStrategies;
        clone.standard = standard;
        return clone;
    }
}
