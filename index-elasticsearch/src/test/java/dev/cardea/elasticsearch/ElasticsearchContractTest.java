package dev.cardea.elasticsearch;

import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchContract;
import java.nio.file.Path;

final class ElasticsearchContractTest extends SearchContract {
    /** With two shards, so that hits are merged as on a large cluster. */
    @Override
    protected SearchBackend open(Path folder) {
        return Backends.open(
                ElasticsearchServer.shared().address(),
                "index-name",
                "contract",
                "elasticsearch.create.ext.number_of_shards",
                "2");
    }
}
