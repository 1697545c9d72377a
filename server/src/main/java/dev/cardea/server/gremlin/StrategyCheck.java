package dev.cardea.server.gremlin;

import dev.cardea.server.run.Refusal;
import dev.cardea.text.StrategySettings;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;

/** Looks at a client's strategy before TinkerPop builds it, which can load classes and read the server's files. */
final class StrategyCheck {
    private StrategyCheck() {}

    static void check(TraversalStrategyProxy<?> strategy) {
        Class<?> type = strategy.getStrategyClass();
        // TinkerPop would call create() on any class at all.
        if (!TraversalStrategy.class.isAssignableFrom(type)) {
            throw Refusal.invalid(type.getName() + " is not a strategy");
        }
        Configuration settings = strategy.getConfiguration();
        // Options are taken as they are.
        if (type != OptionsStrategy.class) {
            settings.getKeys().forEachRemaining(key -> {
                String objection = StrategySettings.objection(key, settings.getProperty(key));
                if (objection != null) {
                    throw Refusal.forbidden(objection);
                }
            });
        }
    }
}
