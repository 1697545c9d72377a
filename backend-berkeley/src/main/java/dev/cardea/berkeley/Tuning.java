package dev.cardea.berkeley;

import com.sleepycat.je.CacheMode;
import com.sleepycat.je.Durability;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import com.sleepycat.je.EnvironmentMutableConfig;
import dev.cardea.ConfigurationException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** JE's parameters: our defaults, then the user's. */
final class Tuning {
    private static final long LEAST_CACHE_BYTES = 4 << 20;

    /** What atomicity, durability, damage reports, backups and a bounded folder rest on. */
    private static final Set<String> FIXED = Set.of(
            // At 1, JE loses count of its files once it deletes the last but one, and every checkpoint then fails.
            EnvironmentConfig.CLEANER_MIN_AGE,
            EnvironmentConfig.ENV_IS_TRANSACTIONAL,
            EnvironmentConfig.ENV_IS_LOCKING,
            EnvironmentConfig.ENV_READ_ONLY,
            EnvironmentConfig.ENV_RUN_CHECKPOINTER,
            EnvironmentConfig.ENV_RUN_CLEANER,
            "je.env.runEraser",
            EnvironmentConfig.LOG_CHECKSUM_READ,
            EnvironmentConfig.LOG_MEM_ONLY,
            EnvironmentConfig.TXN_DURABILITY,
            "je.log.nDataDirectories",
            "je.env.recovery");

    private Tuning() {}

    /** The part of the store's heap that is for writes which are held back. */
    static long heldBackBytes(long cacheBytes) {
        return Math.max(LEAST_CACHE_BYTES / 2, cacheBytes / 2);
    }

    /** Changes a parameter of an open environment. JE takes them all at once, so two changes must take turns. */
    static void change(Environment environment, Consumer<EnvironmentMutableConfig> change) {
        synchronized (environment) {
            EnvironmentMutableConfig config = environment.getMutableConfig();
            change.accept(config);
            environment.setMutableConfig(config);
        }
    }

    /** Whether the user has given JE's cache its size, which then stays. */
    static boolean fixesCacheSize(Map<String, String> given) {
        return given.keySet().stream().anyMatch(key -> key.replace('-', '.').startsWith(EnvironmentConfig.MAX_MEMORY));
    }

    static EnvironmentConfig of(Path folder, Map<String, String> given, long cacheBytes) {
        EnvironmentConfig config = new EnvironmentConfig().setAllowCreate(true).setTransactional(true);
        config.setDurability(Durability.COMMIT_NO_SYNC);
        // The engine caches decoded rows, so JE's share is best spent on the tree above them.
        config.setCacheMode(CacheMode.EVICT_LN);
        // There is one writer, which only the cleaner can hold up, and only briefly.
        config.setConfigParam(EnvironmentConfig.LOCK_TIMEOUT, "0")
                .setConfigParam(EnvironmentConfig.FREE_DISK, String.valueOf(64 << 20))
                .setConfigParam(EnvironmentConfig.LOG_FILE_MAX, String.valueOf(32 << 20))
                .setConfigParam(EnvironmentConfig.LOG_FILE_CACHE_SIZE, "256")
                // Scattered writes dirty the whole tree, and each checkpoint logs what is dirty.
                .setConfigParam(EnvironmentConfig.CHECKPOINTER_BYTES_INTERVAL, String.valueOf(128 << 20))
                .setConfigParam(EnvironmentConfig.LOG_ITERATOR_READ_SIZE, String.valueOf(64 << 10))
                .setConfigParam(EnvironmentConfig.LOG_FLUSH_SYNC_INTERVAL, "0")
                .setConfigParam(EnvironmentConfig.LOG_FLUSH_NO_SYNC_INTERVAL, "0")
                .setConfigParam(EnvironmentConfig.LOG_DETECT_FILE_DELETE, "false")
                // The janitor drives the cleaner.
                .setConfigParam(EnvironmentConfig.ENV_RUN_CLEANER, "false")
                .setConfigParam(EnvironmentConfig.ENV_RUN_VERIFIER, "false")
                .setConfigParam(EnvironmentConfig.ENV_EXPIRATION_ENABLED, "false")
                .setConfigParam(EnvironmentConfig.STATS_COLLECT, "false")
                .setConfigParam(EnvironmentConfig.FILE_LOGGING_LEVEL, "OFF")
                .setConfigParam("je.env.logTrace", "false");
        if (folder.toString().contains("%")) {
            // JE opens its empty text log by a java.util.logging pattern, which would misread this path.
            config.setConfigParam(EnvironmentConfig.FILE_LOGGING_DIRECTORY, System.getProperty("java.io.tmpdir"));
        }

        for (Map.Entry<String, String> entry : given.entrySet()) {
            String name = entry.getKey().replace('-', '.');
            String key = BerkeleyStoreProvider.EXT + "." + entry.getKey();
            if (FIXED.contains(name) || name.startsWith("je.rep.")) {
                throw new ConfigurationException(key + " cannot be set, because Cardea's guarantees depend on it");
            }
            try {
                config.setConfigParam(name, entry.getValue().strip());
            } catch (IllegalArgumentException e) {
                throw new ConfigurationException(
                        key + " cannot be '" + entry.getValue() + "': " + Failures.firstLine(e), e);
            }
        }
        if (!fixesCacheSize(given)) {
            config.setCacheSize(Math.max(LEAST_CACHE_BYTES, cacheBytes - heldBackBytes(cacheBytes)));
        }
        return config;
    }
}
