package dev.cardea.elasticsearch;

import static dev.cardea.search.SearchSamples.ALL;
import static dev.cardea.search.SearchSamples.KEYWORD;
import static dev.cardea.search.SearchSamples.document;

import dev.cardea.config.Settings;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchIndex;
import dev.cardea.testing.Await;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens the backend as core does, and takes the first steps with an index. The address is never left to its default. */
final class Backends {
    private Backends() {}

    /** @param more keys and values in turn, the keys without {@code index.search.} */
    static SearchBackend open(String hostname, String... more) {
        return open(Map.of(), hostname, more);
    }

    /** @param base settings under their full keys, which the others override */
    static SearchBackend open(Map<String, String> base, String hostname, String... more) {
        Map<String, String> values = new HashMap<>(base);
        values.put("index.search.hostname", hostname);
        // A pause of this JVM can outlast the default.
        values.put("index.search.elasticsearch.connect-timeout", String.valueOf(Await.PATIENCE.toMillis()));
        for (int i = 0; i < more.length; i += 2) {
            values.put("index.search." + more[i], more[i + 1]);
        }
        return new ElasticsearchProvider().open(Settings.of(values).under("index.search"), null);
    }

    /** Creates the index with one document, number 1, at version and watermark 1. */
    static void fill(SearchIndex index) {
        index.create();
        index.write(List.of(document(1, KEYWORD, "first")), new long[0], 1);
        index.refresh();
        index.checkpoint(1);
    }

    static long[] ids(SearchIndex index) {
        return index.search(ALL, null, null, 1000).ids();
    }
}
