package dev.cardea.store;

import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Opens one kind of store. Found with {@link java.util.ServiceLoader}. */
public interface StoreProvider {

    Option<Path> DIRECTORY = Option.path(
            "storage.directory", "The data folder. A relative path in a properties file starts at that file's folder.");

    /** The value of {@code storage.backend} that selects this provider. */
    String name();

    /** The options that this provider reads, other than {@link #DIRECTORY}. */
    List<Option<?>> options();

    /** Whether the store keeps its rows in {@link #DIRECTORY} and so outlives the process. */
    boolean persistent();

    /** A file of an open store's folder that is made once and never written. Its identity tells the folder from a copy. */
    default Optional<String> constantFile() {
        return Optional.empty();
    }

    /**
     * Opens the store for this process alone, creating it if it is missing. A folder that is in use, or that holds
     * anything but such a store and the folder {@code search}, is refused and left exactly as it was.
     *
     * @param cacheBytes the heap that the store may keep as a cache, until it is offered more
     */
    Store open(Settings settings, long cacheBytes);
}
