package dev.cardea.text;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.jspecify.annotations.Nullable;

/** Looks at a strategy's settings before TinkerPop builds it, which can load classes and read files. */
public final class StrategySettings {
    private static final ImmutableSet<String> NAMING_A_CLASS =
            ImmutableSet.of("haltedTraverserFactory", "matchAlgorithm", "graphComputer");
    private static final Pattern TINKERPOPS_CLASS =
            Pattern.compile("org\\.apache\\.tinkerpop\\.gremlin\\.(process|structure)\\.[\\w.$]+");

    private StrategySettings() {}

    /** Why a setting is refused, or null if it is harmless. */
    public static @Nullable String objection(String key, @Nullable Object value) {
        if (NAMING_A_CLASS.contains(key)
                && !TINKERPOPS_CLASS.matcher(String.valueOf(value)).matches()) {
            return "A strategy's settings may not name the class " + value;
        }
        return holdsLookup(value) ? "A strategy's settings may not hold ${, because TinkerPop would expand it" : null;
    }

    /** Commons Configuration would replace one with a constant of any class, an environment variable or a file. */
    private static boolean holdsLookup(@Nullable Object value) {
        if (value instanceof Bytecode.Binding<?> binding) {
            return holdsLookup(binding.value());
        }
        if (value instanceof Object[] members) {
            return holdsLookup(Arrays.asList(members));
        }
        return value instanceof Iterable<?> members
                ? Iterables.any(members, StrategySettings::holdsLookup)
                : value instanceof String text && text.contains("${");
    }
}
