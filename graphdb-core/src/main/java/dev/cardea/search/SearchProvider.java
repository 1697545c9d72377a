package dev.cardea.search;

import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens one kind of search backend. Found with {@link java.util.ServiceLoader}. */
public interface SearchProvider {

    /** The values of {@code index.NAME.backend} that select this provider, the usual one first. */
    List<String> names();

    /** The options that this provider reads, with keys relative to {@code index.NAME.}. A key may end in {@code .*}. */
    List<Option<?>> options();

    /**
     * Checks the settings and returns at once: a server that is down now must not keep a graph from opening.
     *
     * @param settings those under {@code index.NAME.}
     * @param folder where a backend that keeps files puts them unless the settings say otherwise; it may not exist yet.
     *     Null when the graph lives in memory: then nothing may be left behind on close.
     */
    SearchBackend open(Settings settings, @Nullable Path folder);
}
