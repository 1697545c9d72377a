package dev.cardea.schema;

import dev.cardea.CardeaFactory;
import dev.cardea.elasticsearch.ElasticsearchServer;

class RankedOnElasticsearchTest extends RankedSearchContract {
    @Override
    CardeaFactory.Builder configure(CardeaFactory.Builder settings) {
        return settings.set(
                        "index.search.hostname", ElasticsearchServer.shared().address())
                .set("index.search.index-name", "ranked");
    }
}
