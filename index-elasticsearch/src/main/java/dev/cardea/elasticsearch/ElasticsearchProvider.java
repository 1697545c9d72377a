package dev.cardea.elasticsearch;

import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.search.Field;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps mixed indexes on an Elasticsearch or OpenSearch cluster. */
public final class ElasticsearchProvider implements SearchProvider {
    @Override
    public List<String> names() {
        return List.of("elasticsearch", "es");
    }

    @Override
    public List<Option<?>> options() {
        return Stream.of(Connection.OPTIONS, Credentials.OPTIONS, Tls.OPTIONS, IndexLayout.OPTIONS)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public SearchBackend open(Settings settings, @Nullable Path folder) {
        return new Backend(new IndexLayout(settings), new Cluster(new Connection(settings)));
    }

    private record Backend(IndexLayout layout, Cluster cluster) implements SearchBackend {
        @Override
        public SearchIndex index(String name, List<Field> fields) {
            return new ElasticsearchIndex(cluster, layout, name, List.copyOf(fields));
        }

        @Override
        public void close() {
            cluster.close();
        }
    }
}
