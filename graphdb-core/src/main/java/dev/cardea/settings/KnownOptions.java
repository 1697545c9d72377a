package dev.cardea.settings;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.cardea.config.Option;
import dev.cardea.engine.EngineOptions;
import dev.cardea.indexer.SearchBackends;
import dev.cardea.query.Queries;
import dev.cardea.schemafile.InitialSchema;
import dev.cardea.search.SearchProvider;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.StoreProvider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Every option that some part of Cardea reads. */
public final class KnownOptions {
    static final Option<Path> ROOT = Option.path(
            "storage.root", "Without storage.directory, the data folder is graph.graphname inside this folder.");
    static final Option<String> GRAPH_NAME =
            new Option<>("graph.graphname", null, "The name of the data folder inside storage.root.", text -> {
                checkArgument(
                        CharMatcher.anyOf("/\\:\0").matchesNoneOf(text)
                                && !CharMatcher.is('.').matchesAllOf(text),
                        "expected a name, not a path");
                return text;
            });

    private static final Option<String> FACTORY = Option.text(
            Graph.GRAPH,
            null,
            "dev.cardea.CardeaFactory, for TinkerPop's GraphFactory. Cardea itself takes any value, JanusGraph's included.");

    /** Those that every graph has, whatever its backends. */
    public static final List<Option<?>> CORE = List.of(
            FACTORY,
            EngineOptions.BACKEND,
            StoreProvider.DIRECTORY,
            ROOT,
            GRAPH_NAME,
            EngineOptions.READ_ONLY,
            EngineOptions.CACHE_SIZE,
            EngineOptions.TRANSACTION_SIZE,
            Timeline.UNDO_SIZE,
            Queries.FORCE_INDEX,
            EngineOptions.SCHEMA_DEFAULT,
            EngineOptions.SCHEMA_CONSTRAINTS,
            InitialSchema.STRATEGY,
            InitialSchema.FILE,
            InitialSchema.STRING);

    private KnownOptions() {}

    /** The keys of every backend on the class path, chosen or not. This loads them all, so it is for keys that are in doubt. */
    static List<String> allKeys(Set<String> searchNames) {
        List<String> keys = new ArrayList<>(Lists.transform(CORE, Option::key));
        for (StoreProvider store : ServiceLoader.load(StoreProvider.class, StoreProvider.class.getClassLoader())) {
            store.options().forEach(option -> keys.add(option.key()));
        }
        for (SearchProvider search : ServiceLoader.load(SearchProvider.class, SearchProvider.class.getClassLoader())) {
            searchNames.forEach(
                    name -> ofSearch(search).forEach(option -> keys.add("index." + name + "." + option.key())));
        }
        return keys;
    }

    static List<Option<?>> ofSearch(SearchProvider provider) {
        return ImmutableList.<Option<?>>builder()
                .add(SearchBackends.BACKEND)
                .addAll(provider.options())
                .build();
    }

    /** @param pattern a key, or the start of some and then {@code *} */
    static boolean matches(String pattern, String key) {
        return pattern.endsWith("*") ? key.startsWith(pattern.substring(0, pattern.length() - 1)) : key.equals(pattern);
    }
}
