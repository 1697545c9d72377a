package dev.cardea.engine;

import dev.cardea.ConfigurationException;
import dev.cardea.config.Settings;
import dev.cardea.store.StoreProvider;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/** Finds the kinds of store on the class path. */
public final class Stores {
    private Stores() {}

    /** The provider that {@code storage.backend} names. */
    public static StoreProvider provider(Settings settings) {
        String name = settings.get(EngineOptions.BACKEND);
        Set<String> known = new TreeSet<>();
        for (StoreProvider provider : ServiceLoader.load(StoreProvider.class, StoreProvider.class.getClassLoader())) {
            if (provider.name().equalsIgnoreCase(name)) {
                return provider;
            }
            known.add(provider.name());
        }
        throw new ConfigurationException("Unknown storage backend '" + name + "'; the choices are " + known);
    }
}
