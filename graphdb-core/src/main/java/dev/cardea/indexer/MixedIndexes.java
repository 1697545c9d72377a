package dev.cardea.indexer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.commit.Committer;
import dev.cardea.commit.Follower;
import dev.cardea.draft.Draft;
import dev.cardea.draft.IndexTerms;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchUnavailableException;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.ShieldedThread;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mixed indexes of a graph. It hears of every commit, and starts and stops their indexers as the schema changes. */
public final class MixedIndexes implements Follower {
    private static final Logger LOG = LoggerFactory.getLogger(MixedIndexes.class);
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(30);
    private static final Duration SHORT_WAIT = Duration.ofSeconds(1);

    private final Store store;
    private final Timeline timeline;
    private final SearchBackends backends;
    private final Supplier<Committer> committer;
    private final Map<Integer, Running> running = new ConcurrentHashMap<>();
    private final List<MixedIndex> touched = new ArrayList<>();
    private @Nullable Catalog followed;

    private record Running(MixedIndex index, StoredChanges changes, Indexer indexer, Thread thread) {}

    public MixedIndexes(Store store, Timeline timeline, SearchBackends backends, Supplier<Committer> committer) {
        this.store = store;
        this.timeline = timeline;
        this.backends = backends;
        this.committer = committer;
    }

    /** Null if it is not running: it has been dropped, or its commit is only just visible. */
    public @Nullable MixedIndex find(IndexDef index) {
        Running found = running.get(index.id());
        return found == null ? null : found.index();
    }

    /** The greatest {@link MixedIndex#lag()}. */
    public long lag() {
        return running.values().stream()
                .mapToLong(each -> each.index().lag())
                .max()
                .orElse(0);
    }

    /** Waits until each index that is in order has every commit so far. An interrupt ends the wait, and is kept. */
    public void awaitReachable() {
        try {
            for (Running each : running.values()) {
                boolean current = false;
                while (!current && each.thread().isAlive() && each.index().trouble() == null) {
                    current = each.index().awaitCurrent(SHORT_WAIT);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void record(Draft group, List<Write> batch) {
        touched.clear();
        for (IndexDef definition : group.catalog().mixedIndexes()) {
            Running found = definition.isMaintained() ? running.get(definition.id()) : null;
            if (found == null) {
                continue;
            }
            Range<Long> imported = group.importedInto(definition);
            if (imported != null) {
                batch.add(found.changes().row(group.head().sequence(), imported));
                found.index().recent().addTooMany(group.head().sequence());
                touched.add(found.index());
            }
            long[] elements = group.changes().stream()
                    .filter(change -> change.element().kind() == definition.kind()
                            && IndexTerms.differ(definition, change.before(), change.after()))
                    .mapToLong(change -> change.element().number())
                    .sorted()
                    .toArray();
            if (elements.length > 0) {
                batch.add(found.changes().row(group.head().sequence(), elements));
                found.index().recent().add(group.head().sequence(), elements);
                touched.add(found.index());
            }
        }
    }

    @Override
    public void published(Snapshot latest) {
        touched.forEach(index -> index.changedBy(latest.sequence()));
        if (latest.catalog() != followed) {
            followed = latest.catalog();
            for (IndexDef definition : latest.catalog().mixedIndexes()) {
                if (definition.shape() instanceof IndexDef.Mixed shape && !running.containsKey(definition.id())) {
                    running.put(definition.id(), start(latest, definition, shape));
                }
                if (!definition.isMaintained()) {
                    // Now, not when it is erased: no later commit is recorded, so queries could not make up for one.
                    requireNonNull(running.get(definition.id())).index().abandon();
                }
            }
        }
    }

    private Running start(Snapshot latest, IndexDef definition, IndexDef.Mixed shape) {
        Documents documents = new Documents(latest.catalog(), definition, shape);
        MixedIndex index = new MixedIndex(
                definition,
                documents,
                backends.index(shape.backend(), definition.id(), documents.fields()),
                latest.sequence());
        StoredChanges changes = new StoredChanges(store, committer.get(), definition.id());
        Indexer indexer = new Indexer(index, changes, timeline, latest.sequence());
        Thread thread = new ShieldedThread(indexer, "cardea-indexer-" + definition.id());
        if (definition.isMaintained()) {
            thread.start();
        }
        return new Running(index, changes, indexer, thread);
    }

    /** Deletes a dropped index from its backend and the schema. If that throws, call it again later. */
    public void erase(IndexDef definition) {
        Running found = running.get(definition.id());
        if (found == null) {
            return;
        }
        found.index().abandon();
        Uninterruptibles.joinUninterruptibly(found.thread());
        found.index().backend().drop();
        found.changes().deleteAll();
        committer.get().exclusively(draft -> draft.setCatalog(draft.catalog().withoutIndex(definition.id())));
        running.remove(definition.id());
        found.index().backend().close();
    }

    /** @param erase whether to delete the indexes too, because the graph does not outlive the process */
    public void close(boolean erase) {
        for (Running each : running.values()) {
            if (erase) {
                each.index().stop();
            } else {
                each.indexer().stopSoon();
            }
        }
        for (Running each : running.values()) {
            boolean unreachable = each.index().trouble() instanceof SearchUnavailableException;
            Uninterruptibles.joinUninterruptibly(each.thread(), unreachable ? SHORT_WAIT : CLOSE_WAIT);
            try (SearchIndex backend = each.index().backend()) {
                if (erase) {
                    backend.drop();
                }
            } catch (RuntimeException e) {
                LOG.warn(
                        "The search index '{}' was not closed cleanly, which loses nothing: {}",
                        each.index().definition().name(),
                        e.getMessage());
            }
        }
        backends.close();
        // Closing a backend ends the call that an indexer was still waiting in.
        running.values().forEach(each -> Uninterruptibles.joinUninterruptibly(each.thread(), SHORT_WAIT));
        running.clear();
    }
}
