package dev.cardea.lucene;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.search.Field;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchProvider;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves {@code index.NAME.backend=lucene}. No class of Lucene's is loaded until an index is used. */
public final class LuceneProvider implements SearchProvider {
    private static final Option<Path> DIRECTORY = Option.path(
            "directory", "Where Lucene keeps one sub-folder for each index. By default, 'search' in the data folder.");

    @Override
    public List<String> names() {
        return List.of("lucene");
    }

    @Override
    public List<Option<?>> options() {
        return List.of(DIRECTORY);
    }

    @Override
    public SearchBackend open(Settings settings, @Nullable Path folder) {
        return new Backend(folder == null ? null : settings.find(DIRECTORY).orElse(folder));
    }

    private record Backend(@Nullable Path root) implements SearchBackend {

        @Override
        public SearchIndex index(String name, List<Field> fields) {
            checkArgument(name.matches("[a-z0-9][a-z0-9_-]*"), "'%s' is not the name of an index", name);
            return new LuceneIndex(name, root == null ? null : root.resolve(name), fields);
        }

        @Override
        public void close() {
            // Each index holds its own files and threads.
        }
    }
}
