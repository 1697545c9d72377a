package dev.cardea.berkeley;

import dev.cardea.config.Option;
import dev.cardea.config.Settings;
import dev.cardea.store.Store;
import dev.cardea.store.StoreProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Serves {@code storage.backend=berkeleyje}. */
public final class BerkeleyStoreProvider implements StoreProvider {
    static final String EXT = "storage.berkeleyje.ext";

    @Override
    public String name() {
        return "berkeleyje";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Option.text(
                EXT + ".*",
                null,
                "Passed to BerkeleyDB JE with dashes turned into dots, such as je.freeDisk."
                        + " A parameter that could break a guarantee is refused."));
    }

    @Override
    public boolean persistent() {
        return true;
    }

    @Override
    public Optional<String> constantFile() {
        return Optional.of("je.lck");
    }

    @Override
    public Store open(Settings settings, long cacheBytes) {
        Path folder = settings.get(DIRECTORY).toAbsolutePath();
        Map<String, String> given = settings.under(EXT).asMap();
        return BerkeleyStore.open(
                folder,
                Tuning.of(folder, given, cacheBytes),
                Tuning.heldBackBytes(cacheBytes),
                !Tuning.fixesCacheSize(given));
    }
}
