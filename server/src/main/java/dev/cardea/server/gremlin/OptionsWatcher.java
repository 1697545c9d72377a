package dev.cardea.server.gremlin;

import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.jspecify.annotations.Nullable;

/** Finds what {@code g.with(...)} has set, in the traversals that a script makes and runs out of the server's sight. */
final class OptionsWatcher extends AbstractTraversalStrategy<TraversalStrategy.DecorationStrategy>
        implements TraversalStrategy.DecorationStrategy {
    private static final long serialVersionUID = 1L;

    /** All requests share one source, because adding a strategy to a source costs more than most queries. */
    private static final ThreadLocal<@Nullable Consumer<Arguments>> LISTENER = new ThreadLocal<>();

    /** Tells the listener of the options of each traversal that the work runs. */
    static void during(Runnable work, Consumer<Arguments> listener) {
        LISTENER.set(listener);
        try {
            work.run();
        } finally {
            LISTENER.set(null);
        }
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        Consumer<Arguments> listener = LISTENER.get();
        if (listener != null && traversal.isRoot()) {
            traversal
                    .getStrategies()
                    .getStrategy(OptionsStrategy.class)
                    .ifPresent(options -> listener.accept(new Arguments(options.getOptions())));
        }
    }
}
