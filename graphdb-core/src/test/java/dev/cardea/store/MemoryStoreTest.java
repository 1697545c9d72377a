package dev.cardea.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.config.Settings;
import dev.cardea.store.memory.MemoryStoreProvider;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class MemoryStoreTest extends StoreContract {

    @Override
    protected Store open(Path folder) {
        return new MemoryStoreProvider().open(Settings.of(Map.of()), 0);
    }

    @Test
    void isFoundByName() {
        assertThat(ServiceLoader.load(StoreProvider.class))
                .extracting(StoreProvider::name)
                .contains("inmemory");
    }
}
