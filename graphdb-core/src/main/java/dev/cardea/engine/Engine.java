package dev.cardea.engine;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.ReadOnlyException;
import dev.cardea.catalog.Catalog;
import dev.cardea.commit.Committer;
import dev.cardea.config.Settings;
import dev.cardea.indexer.MixedIndexes;
import dev.cardea.indexer.SearchBackends;
import dev.cardea.query.Queries;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.Store;
import dev.cardea.store.StoreProvider;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The parts of one open graph. Safe for many threads. */
public final class Engine implements AutoCloseable {

    private final Settings settings;
    private final @Nullable Path folder;
    private final boolean readOnly;
    private final Store store;
    private final SearchBackends searchBackends;
    private final Timeline timeline;
    private final Committer committer;
    private final MixedIndexes mixedIndexes;
    private final Queries queries;
    private final Housekeeper housekeeper;
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();
    private volatile boolean open = true;

    /** Opens the graph that the settings describe, creating it if it is missing. */
    public Engine(Settings settings) {
        this.settings = settings;
        // Every setting is read before the store is opened, so that a bad one creates nothing.
        StoreProvider provider = Stores.provider(settings);
        folder = provider.persistent()
                ? settings.get(StoreProvider.DIRECTORY).toAbsolutePath().normalize()
                : null;
        readOnly = settings.get(EngineOptions.READ_ONLY);
        CacheBudget cacheBudget = CacheBudget.of(settings);
        long undoBytes =
                settings.find(Timeline.UNDO_SIZE).orElse(Runtime.getRuntime().maxMemory() / 8);
        boolean forceIndex = settings.get(Queries.FORCE_INDEX);
        try {
            searchBackends = new SearchBackends(settings, folder);
            closers.push(searchBackends::close);
            store = provider.open(settings, cacheBudget.forNextStore());
            closers.push(store::close);
            // Only a backend that the settings name can be shared with a copy.
            boolean shareable =
                    folder != null && !SearchBackends.namesIn(settings).isEmpty();
            Origin origin = Origin.of(store, shareable ? Home.of(requireNonNull(folder), provider) : null);
            searchBackends.belongTo(origin.identity());
            timeline = new Timeline(store, origin.head(), origin.catalog(), undoBytes);
            closers.push(timeline::clearCache);
            cacheBudget.join(timeline, store.cacheBytes());
            closers.push(() -> cacheBudget.leave(timeline));
            mixedIndexes = new MixedIndexes(store, timeline, searchBackends, this::committer);
            closers.push(() -> mixedIndexes.close(folder == null));
            committer = new Committer(store, timeline, mixedIndexes);
            closers.push(committer::close);
            mixedIndexes.published(timeline.latest());
            queries = new Queries(mixedIndexes, forceIndex, this::catalog);
            CacheWarmer warmer = new CacheWarmer(timeline);
            closers.push(warmer::stop);
            housekeeper = new Housekeeper();
            closers.push(housekeeper::stop);
            housekeeper.add(this::forgetClosedSnapshots);
            housekeeper.add(warmer::startIfDue);
            housekeeper.add(() -> cacheBudget.offerTo(store, timeline));
        } catch (RuntimeException | Error e) {
            runClosers(e);
            throw e;
        }
    }

    public Settings settings() {
        return settings;
    }

    /** The data folder, or null if the graph lives in memory. */
    public @Nullable Path folder() {
        return folder;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public Store store() {
        return store;
    }

    public SearchBackends searchBackends() {
        return searchBackends;
    }

    public Timeline timeline() {
        return timeline;
    }

    public Committer committer() {
        return committer;
    }

    public MixedIndexes mixedIndexes() {
        return mixedIndexes;
    }

    public Queries queries() {
        return queries;
    }

    public Housekeeper housekeeper() {
        return housekeeper;
    }

    /** The schema as of the latest commit. */
    public Catalog catalog() {
        return timeline.latest().catalog();
    }

    public boolean isOpen() {
        return open;
    }

    public void requireOpen() {
        checkState(open, "The graph is closed");
    }

    public void requireWritable() {
        if (readOnly) {
            throw new ReadOnlyException(
                    "The graph takes no writes, because " + EngineOptions.READ_ONLY.key() + " is set");
        }
    }

    /** Has something that uses the engine stopped when the graph closes, while commits still work. Last in, first out. */
    public void onClose(Runnable closer) {
        closers.push(closer);
    }

    @Override
    public synchronized void close() {
        open = false;
        // Held back, because a search client would give up closing and swallow it.
        boolean interrupted = Thread.interrupted();
        Throwable failure = runClosers(null);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
        }
    }

    /** Runs them all whatever happens, and returns the first failure. */
    @CanIgnoreReturnValue
    private @Nullable Throwable runClosers(@Nullable Throwable earlier) {
        Throwable first = earlier;
        for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
            try {
                closer.run();
            } catch (RuntimeException | Error e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        return first;
    }

    private void forgetClosedSnapshots() {
        if (timeline.oldestSequence() < timeline.latest().sequence()) {
            committer.trim();
        }
    }
}
