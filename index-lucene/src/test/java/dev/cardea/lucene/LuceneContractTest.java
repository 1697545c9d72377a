package dev.cardea.lucene;

import dev.cardea.config.Settings;
import dev.cardea.search.SearchBackend;
import dev.cardea.search.SearchContract;
import java.nio.file.Path;
import java.util.Map;

class LuceneContractTest extends SearchContract {

    @Override
    protected SearchBackend open(Path folder) {
        return new LuceneProvider().open(Settings.of(Map.of()), folder);
    }
}
