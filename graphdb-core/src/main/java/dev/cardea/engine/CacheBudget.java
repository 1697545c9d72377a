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
    private final Map<Timeline, Share> stores = new HashMap<>();

    /** @param lent the part of what a store has taken that rows may use until it wants it */
    private record Share(long taken, long lent) {}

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
        return (long) (STORE_SHARE * Math.min(total / (stores.size() + 1), Math.max(0, total - takenByStores())));
    }

    synchronized void join(Timeline graph, long takenByStore) {
        stores.put(graph, new Share(takenByStore, 0));
        divide();
    }

    /** Lets a graph's store grow its cache at the cost of the rows, once it is clear that these do not fit. */
    void offerTo(Store store, Timeline graph) {
        store.offerCache(graph.graphMayFitCache() ? 0 : spareForStores());
        // A loan is called in only at the next offer, so it has no place under a limit that a user has set.
        Share share = new Share(store.cacheBytes(), this == SHARED ? store.idleCacheBytes() : 0);
        synchronized (this) {
            Share before = stores.replace(graph, share);
            if (before != null && !before.equals(share)) {
                divide();
            }
        }
    }

    private synchronized long spareForStores() {
        return Math.max(0, (long) (total * MOST_FOR_STORES) - takenByStores());
    }

    private long takenByStores() {
        return stores.values().stream().mapToLong(Share::taken).sum();
    }

    synchronized void leave(Timeline graph) {
        stores.remove(graph);
        divide();
    }

    private void divide() {
        long left = Math.max(0, total - takenByStores());
        stores.forEach((graph, share) -> graph.resizeCache(left / stores.size() + share.lent()));
    }
}
