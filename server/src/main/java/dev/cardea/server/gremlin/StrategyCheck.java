package dev.cardea.server.gremlin;

import com.google.common.collect.ImmutableMap;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.wire.ClassNames;
import java.util.Arrays;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.computer.traversal.strategy.decoration.VertexProgramStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.HaltedTraverserStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.finalization.MatchAlgorithmStrategy;
import org.jspecify.annotations.Nullable;

/** Looks at a client's strategy before TinkerPop builds it, which can load classes and read the server's files. */
final class StrategyCheck {
    private static final ImmutableMap<Class<?>, String> SETTING_THAT_NAMES_A_CLASS = ImmutableMap.of(
            HaltedTraverserStrategy.class, HaltedTraverserStrategy.HALTED_TRAVERSER_FACTORY,
            MatchAlgorithmStrategy.class, "matchAlgorithm",
            VertexProgramStrategy.class, VertexProgramStrategy.GRAPH_COMPUTER);

    private StrategyCheck() {}

    static void check(TraversalStrategyProxy<?> strategy) {
        Class<?> type = strategy.getStrategyClass();
        // TinkerPop would call create() on any class at all.
        if (!TraversalStrategy.class.isAssignableFrom(type)) {
            throw Refusal.invalid(type.getName() + " is not a strategy");
        }
        Configuration settings = strategy.getConfiguration();
        String naming = SETTING_THAT_NAMES_A_CLASS.get(type);
        if (naming != null && settings.containsKey(naming)) {
            ClassNames.check(String.valueOf(settings.getProperty(naming)));
        }
        // Options are taken as they are.
        if (type != OptionsStrategy.class) {
            settings.getKeys().forEachRemaining(key -> refuseLookups(settings.getProperty(key)));
        }
    }

    /** Commons Configuration would replace them with a constant of any class, an environment variable or a file. */
    private static void refuseLookups(@Nullable Object value) {
        if (value instanceof String text && text.contains("${")) {
            throw Refusal.forbidden("A strategy's settings may not hold ${, because the server would expand it");
        } else if (value instanceof Bytecode.Binding<?> binding) {
            refuseLookups(binding.value());
        } else if (value instanceof Iterable<?> members) {
            members.forEach(StrategyCheck::refuseLookups);
        } else if (value instanceof Object[] members) {
            refuseLookups(Arrays.asList(members));
        }
    }
}
