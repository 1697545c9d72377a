package dev.cardea.indexer;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.layout.Identity;
import dev.cardea.search.Field;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchProvider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The search backends that the settings name, each under {@code index.NAME.}. */
public final class SearchBackends implements AutoCloseable {
    /** The backend that every graph has unless the settings name others: Lucene, inside the data folder. */
    public static final String DEFAULT_NAME = "search";

    public static final Option<String> BACKEND =
            Option.text("backend", "elasticsearch", "The kind of search backend: lucene or elasticsearch.");

    private final Map<String, Supplier<SearchBackend>> backends = new TreeMap<>();
    private final Map<String, String> suffixes = new HashMap<>();
    private final List<SearchBackend> opened = new CopyOnWriteArrayList<>();
    private String graphSuffix = "";

    /**
     * Checks the settings of the backends that they name.
     *
     * @param dataFolder null if the graph lives in memory
     */
    public SearchBackends(Settings settings, @Nullable Path dataFolder) {
        Set<String> names = namesIn(settings);
        if (names.isEmpty()) {
            backends.put(
                    DEFAULT_NAME,
                    Suppliers.memoize(
                            () -> open(provider("lucene"), settings.under("index." + DEFAULT_NAME), dataFolder)));
        }
        try {
            for (String name : names) {
                Settings own = settings.under("index." + name);
                SearchBackend backend = open(provider(own.get(BACKEND)), own, dataFolder);
                backends.put(name, () -> backend);
                suffixes.put(name, "");
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The NAME of each {@code index.NAME.} key. */
    public static Set<String> namesIn(Settings settings) {
        return settings.under("index").asMap().keySet().stream()
                .map(key -> Splitter.on('.').splitToList(key).get(0))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static SearchProvider provider(String kind) {
        List<String> known = new ArrayList<>();
        for (SearchProvider provider :
                ServiceLoader.load(SearchProvider.class, SearchProvider.class.getClassLoader())) {
            if (provider.names().contains(kind.toLowerCase(Locale.ROOT))) {
                return provider;
            }
            known.add(provider.names().get(0));
        }
        throw new ConfigurationException("Unknown search backend '" + kind + "'; the choices are " + known);
    }

    /**
     * Says whose indexes these are. A configured backend may be shared, so there a name ends in the graph's id and
     * incarnation. The default one moves and is copied with the folder, so it needs only the id, which
     * tells its indexes from any that an earlier graph left there.
     */
    public void belongTo(Identity identity) {
        graphSuffix = "_" + identity.graphId();
        suffixes.replaceAll((name, unused) -> graphSuffix + "_" + identity.incarnation());
    }

    /** Throws unless mixed indexes can be built on a backend of this name. */
    public void require(String name) {
        backend(name);
    }

    SearchIndex index(String backendName, int id, List<Field> fields) {
        return backend(backendName).index("i" + id + suffixes.getOrDefault(backendName, graphSuffix), fields);
    }

    @CanIgnoreReturnValue
    private SearchBackend backend(String name) {
        Supplier<SearchBackend> backend = backends.get(name);
        if (backend == null) {
            throw new ConfigurationException("A mixed index needs the search backend '" + name
                    + "', but the settings have only " + backends.keySet() + "; set index." + name + ".backend");
        }
        return backend.get();
    }

    private SearchBackend open(SearchProvider provider, Settings own, @Nullable Path dataFolder) {
        SearchBackend backend = provider.open(own, dataFolder == null ? null : dataFolder.resolve("search"));
        opened.add(backend);
        return backend;
    }

    @Override
    public void close() {
        opened.forEach(SearchBackend::close);
        opened.clear();
    }
}
