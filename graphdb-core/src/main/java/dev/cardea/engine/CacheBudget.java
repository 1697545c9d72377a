package dev.cardea.engine;

import dev.cardea.config.Settings;
import dev.cardea.snapshot.Timeline;
import java.util.HashMap;
import java.util.Map;

/** The heap for the caches of one graph, or of all the graphs in this JVM that have no size of their own. */
final class CacheBudget {
    /** A store needs room for its tree; rows are kept decoded, above it. */
    private static final double STORE_SHARE = 0.25;

    private static final CacheBudget SHARED =
            new CacheBudget(Settings.of(Map.of()).get(EngineOptions.CACHE_SIZE));

    private final long total;
    private final Map<Timeline, Long> storeBytes = new HashMap<>();

    private CacheBudget(long total) {
        this.total = total;
    }

    static CacheBudget of(Settings settings) {
        boolean unset = settings.asMap()
                .getOrDefault(EngineOptions.CACHE_SIZE.key(), "")
                .isBlank();
        return unset ? SHARED : new CacheBudget(settings.get(EngineOptions.CACHE_SIZE));
    }

    /** A store keeps the size that it was opened with, so each later one gets less. */
    synchronized long forNextStore() {
        return (long) (total * STORE_SHARE / (storeBytes.size() + 1));
    }

    synchronized void join(Timeline graph, long takenByStore) {
        storeBytes.put(graph, takenByStore);
        divide();
    }

    synchronized void leave(Timeline graph) {
        storeBytes.remove(graph);
        divide();
    }

    private void divide() {
        long left = Math.max(
                0,
                total - storeBytes.values().stream().mapToLong(Long::longValue).sum());
        storeBytes.keySet().forEach(graph -> graph.resizeCache(left / storeBytes.size()));
    }
}
