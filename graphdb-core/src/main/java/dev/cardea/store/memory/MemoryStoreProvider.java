package dev.cardea.store.memory;

import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.store.Store;
import dev.cardea.store.StoreProvider;
import java.util.List;

/** Serves {@code storage.backend=inmemory}. */
public final class MemoryStoreProvider implements StoreProvider {

    @Override
    public String name() {
        return "inmemory";
    }

    @Override
    public List<Option<?>> options() {
        return List.of();
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public Store open(Settings settings, long cacheBytes) {
        return new MemoryStore();
    }
}
