package dev.cardea.engine;

import com.google.common.primitives.Doubles;
import dev.cardea.config.Option;
import java.util.List;

/** The settings that the engine itself reads. */
public final class EngineOptions {
    public static final Option<String> BACKEND =
            Option.text("storage.backend", null, "The kind of store: berkeleyje or inmemory.");
    public static final Option<Boolean> READ_ONLY = Option.flag("storage.read-only", false, "Refuse every write.");
    public static final Option<Long> CACHE_SIZE = new Option<>(
            "cache.db-cache-size",
            "0.4",
            "The most heap for caches, the store's own included: a fraction of the heap below 1, and otherwise bytes. The graphs of one JVM that leave it unset share the default.",
            EngineOptions::parseHeapShare);
    public static final Option<Long> TRANSACTION_SIZE = new Option<>(
            "tx.max-size",
            "0.3",
            "The most heap that the changes of one transaction may take: a fraction of the heap below 1, and otherwise bytes.",
            EngineOptions::parseHeapShare);
    public static final Option<String> SCHEMA_DEFAULT = Option.choice(
            "schema.default",
            "default",
            List.of("default", "tp3", "none", "ignore-prop"),
            "What an undeclared name does. default: it is taken, and a write replaces the key's values. tp3: a write adds to them. none: it is refused. ignore-prop: a label is refused and a property is left out.");
    public static final Option<Boolean> SCHEMA_CONSTRAINTS = Option.flag(
            "schema.constraints",
            false,
            "With schema.default none or ignore-prop, refuse properties and connections that a label has not been given.");

    private EngineOptions() {}

    private static long parseHeapShare(String text) {
        Double size = Doubles.tryParse(text);
        if (size == null || !(size > 0)) {
            throw new IllegalArgumentException("expected a fraction of the heap or a number of bytes");
        }
        return (long) (size < 1 ? size * Runtime.getRuntime().maxMemory() : size);
    }
}
