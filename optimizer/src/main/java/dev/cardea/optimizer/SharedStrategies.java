package dev.cardea.optimizer;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SackStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SideEffectStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;

/** Strategies whose clones share one set until they change, because every traversal starts with a clone. */
final class SharedStrategies extends DefaultTraversalStrategies {
    private static final long serialVersionUID = 1L;

    private boolean standard;

    /** Whether some of them only give the traversal its sack or side effects. */
    private boolean configuring;

    static SharedStrategies standard(List<TraversalStrategy<?>> strategies) {
        SharedStrategies all = new SharedStrategies();
        all.addStrategies(strategies.toArray(new TraversalStrategy<?>[0]));
        all.standard = true;
        return all;
    }

    /** Whether they are Cardea's own, with none removed and none added but by {@code withSack} or {@code withSideEffect}. */
    static boolean areStandard(TraversalStrategies strategies) {
        return strategies instanceof SharedStrategies shared && shared.standard;
    }

    @Override
    @CanIgnoreReturnValue
    public TraversalStrategies addStrategies(TraversalStrategy<?>... strategies) {
        if (standard && strategies.length == 1 && onlyConfigures(strategies[0])) {
            // They may go first, and sorting would cost more than most queries do.
            Set<TraversalStrategy<?>> all = new LinkedHashSet<>(List.of(strategies));
            all.addAll(traversalStrategies);
            traversalStrategies = all;
            configuring = true;
            return this;
        }
        unshare();
        return super.addStrategies(strategies);
    }

    /** Applies those that only give the traversal its sack or side effects, and says whether there were any. */
    boolean configure(Traversal.Admin<?, ?> root) {
        if (configuring) {
            for (TraversalStrategy<?> strategy : traversalStrategies) {
                if (onlyConfigures(strategy)) {
                    strategy.apply(root);
                }
            }
        }
        return configuring;
    }

    private static boolean onlyConfigures(TraversalStrategy<?> strategy) {
        return strategy instanceof SackStrategy || strategy instanceof SideEffectStrategy;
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
        clone.configuring = configuring;
        return clone;
    }
}
