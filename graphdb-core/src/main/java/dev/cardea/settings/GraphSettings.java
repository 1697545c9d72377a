package dev.cardea.settings;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.config.Spelling;
import dev.cardea.engine.EngineOptions;
import dev.cardea.engine.Stores;
import dev.cardea.indexer.SearchBackends;
import dev.cardea.store.StoreProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.apache.commons.configuration2.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a user's configuration into settings that are known to be in order. */
public final class GraphSettings {
    private static final Logger LOG = LoggerFactory.getLogger(GraphSettings.class);

    private GraphSettings() {}

    /** Like {@link #check}, and logs one notice of the keys that have no effect. */
    public static Settings of(Configuration configuration) {
        return check(
                configuration,
                ignored -> LOG.warn(
                        "These settings have no effect here, and are ignored: {}", String.join(", ", ignored)));
    }

    /**
     * Checks every key and value, and touches no file.
     *
     * @param notice hears of the keys that have no effect, if there are any
     * @throws ConfigurationException for the first mistake
     */
    public static Settings check(Configuration configuration, Consumer<List<String>> notice) {
        Settings settings = Settings.of(configuration);
        SortedMap<String, String> unread = settings.asMap();
        Set<String> searchNames = SearchBackends.namesIn(settings);
        take(settings, KnownOptions.CORE, unread);
        // Without a store, the likeliest mistake is in that very key.
        if (settings.find(EngineOptions.BACKEND).isPresent()) {
            take(settings, Stores.provider(settings).options(), unread);
        }
        for (String name : searchNames) {
            Settings own = settings.under("index." + name);
            take(own, KnownOptions.ofSearch(SearchBackends.provider(own.get(SearchBackends.BACKEND))), unread);
        }
        unread.forEach((key, value) -> requireIgnorable(key, value, searchNames));
        requireBackends(settings, searchNames);
        if (!unread.isEmpty()) {
            notice.accept(List.copyOf(unread.keySet()));
        }
        return withDirectory(settings);
    }

    private static void take(Settings settings, List<Option<?>> options, Map<String, String> unread) {
        for (Option<?> option : options) {
            String pattern = settings.fullKey(option);
            if (unread.keySet().removeIf(key -> KnownOptions.matches(pattern, key))) {
                Optional<?> unused = settings.find(option);
            }
        }
    }

    private static void requireIgnorable(String key, String value, Set<String> searchNames) {
        if (JanusGraphKeys.ignores(key, value)) {
            return;
        }
        Set<String> names = Sets.union(searchNames, Set.of(SearchBackends.DEFAULT_NAME));
        List<String> known = KnownOptions.allKeys(names);
        if (known.stream().noneMatch(pattern -> KnownOptions.matches(pattern, key))) {
            names.forEach(name -> JanusGraphKeys.IGNORED.forEach(ignored -> known.add(ignored.replace("NAME", name))));
            throw new ConfigurationException("Unknown setting '" + Ascii.truncate(key, 100, "...") + "'; did you mean '"
                    + Spelling.nearest(key, known) + "'?");
        }
    }

    /** A mistyped NAME would otherwise make a second backend, and leave the first without that setting. */
    private static void requireBackends(Settings settings, Set<String> names) {
        for (String name : names.size() > 1 ? names : Set.<String>of()) {
            if (!settings.under("index." + name).asMap().containsKey(SearchBackends.BACKEND.key())) {
                throw new ConfigurationException("index." + name + ".backend is not set; did you mean 'index."
                        + Spelling.nearest(name, Sets.difference(names, Set.of(name))) + "' for 'index." + name + "'?");
            }
        }
    }

    private static Settings withDirectory(Settings settings) {
        Optional<Path> root = settings.find(KnownOptions.ROOT);
        if (root.isEmpty() || settings.find(StoreProvider.DIRECTORY).isPresent()) {
            return settings;
        }
        SortedMap<String, String> all = settings.asMap();
        all.put(
                StoreProvider.DIRECTORY.key(),
                root.get().resolve(settings.get(KnownOptions.GRAPH_NAME)).toString());
        return Settings.of(all);
    }
}
