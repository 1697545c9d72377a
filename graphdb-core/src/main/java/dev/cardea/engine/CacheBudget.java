package dev.cardea.engine;

import dev.cardea.config.Settings;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.Store;
import java.util.HashMap;
import java.util.Map;

/** The heap for the caches of one graph, or of all the graphs in this JVM that have no size of their own. */
final class CacheBudget {
    /** A store needs room for its tree; rows are kept decoded, above it. */
    private static final double STORE_SHARE = 0.25;

    /** Without its tree a store reads the disk twice for each row, so a tree that outgrows its share may push rows out. */
    private static final double MOST_FOR_STORES = 0.8;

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

    /** A store gives nothing back, so each later one gets less. */
    synchronized long forNextStore() {
        return (long) (STORE_SHARE * Math.min(total / (storeBytes.size() + 1), Math.max(0, total - takenByStores())));
    }

    synchronized void join(Timeline graph, long takenByStore) {
        storeBytes.put(graph, takenByStore);
        divide();
    }

    /** Lets a graph's store grow its cache at the cost of the rows, once these have proved not to fit. */
    void offerTo(Store store, Timeline graph) {
        store.offerCache(graph.cacheHasRoom() ? 0 : spareForStores());
        synchronized (this) {
            Long before = storeBytes.replace(graph, store.cacheBytes());
            if (before != null && before != store.cacheBytes()) {
                divide();
            }
        }
    }

    private synchronized long spareForStores() {
        return Math.max(0, (long) (total * MOST_FOR_STORES) - takenByStores());
    }

    private long takenByStores() {
        return storeBytes.values().stream().mapToLong(Long::longValue).sum();
    }

    synchronized void leave(Timeline graph) {
        storeBytes.remove(graph);
        divide();
    }

    private void divide() {
        long left = Math.max(0, total - takenByStores());
        storeBytes.keySet().forEach(graph -> graph.resizeCache(left / storeBytes.size()));
    }
}
