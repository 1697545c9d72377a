package dev.cardea.store;

import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import java.util.List;

/** Serves {@code storage.backend=faulty}: the {@link FaultyStore} that a test made for the data folder. */
public final class FaultyStoreProvider implements StoreProvider {
    static final String NAME = "faulty";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Option<?>> options() {
        return List.of();
    }

    @Override
    public boolean persistent() {
        return true;
    }

    @Override
    public Store open(Settings settings, long cacheBytes) {
        return FaultyStore.at(settings.get(DIRECTORY)).open();
    }
}
