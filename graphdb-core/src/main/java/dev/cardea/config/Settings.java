package dev.cardea.config;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableSortedMap;
import dev.cardea.ConfigurationException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.configuration2.Configuration;

/** Immutable keys and values, or the part of them under one prefix. */
public final class Settings {
    private final ImmutableSortedMap<String, String> values;
    private final String prefix;

    private Settings(ImmutableSortedMap<String, String> values, String prefix) {
        this.values = values;
        this.prefix = prefix;
    }

    public static Settings of(Map<String, String> values) {
        return new Settings(ImmutableSortedMap.copyOf(values), "");
    }

    public static Settings of(Configuration configuration) {
        Map<String, String> values = new HashMap<>();
        configuration
                .getKeys()
                .forEachRemaining(key -> values.put(key, Joiner.on(',').join(configuration.getList(key))));
        return of(values);
    }

    /** The settings whose keys start with {@code name} and a dot, addressed without that start. */
    public Settings under(String name) {
        return new Settings(values, prefix + name + ".");
    }

    /** The value, or else the option's default. A blank value counts as absent. */
    public <V> Optional<V> find(Option<V> option) {
        String given = values.getOrDefault(fullKey(option), "").strip();
        String text = given.isEmpty() ? option.fallback() : given;
        try {
            return Optional.ofNullable(text).map(option.parser());
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(fullKey(option) + " cannot be '" + text + "': " + e.getMessage(), e);
        }
    }

    public <V> V get(Option<V> option) {
        return find(option).orElseThrow(() -> new ConfigurationException(fullKey(option) + " is not set"));
    }

    /** The key as the user writes it, for messages. */
    public String fullKey(Option<?> option) {
        return prefix + option.key();
    }

    /** Everything under the prefix, keyed without it. */
    public SortedMap<String, String> asMap() {
        SortedMap<String, String> inside = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                inside.put(key.substring(prefix.length()), value);
            }
        });
        return inside;
    }
}
