package dev.cardea.schema;

import dev.cardea.CardeaFactory;

class RankedOnLuceneTest extends RankedSearchContract {
    @Override
    CardeaFactory.Builder configure(CardeaFactory.Builder settings) {
        return settings;
    }
}
