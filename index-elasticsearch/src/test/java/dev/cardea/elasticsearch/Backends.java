package dev.cardea.elasticsearch;

import dev.cardea.config.Settings;
import dev.cardea.search.SearchBackend;
import java.util.HashMap;
import java.util.Map;

/** Opens the backend as core does. The address is never left to its default. */
final class Backends {
    private Backends() {}

    /** @param more keys and values in turn, the keys without {@code index.search.} */
    static SearchBackend open(String hostname, String... more) {
        Map<String, String> values = new HashMap<>(Map.of("index.search.hostname", hostname));
        for (int i = 0; i < more.length; i += 2) {
            values.put("index.search." + more[i], more[i + 1]);
        }
        return new ElasticsearchProvider().open(Settings.of(values).under("index.search"), null);
    }
}
