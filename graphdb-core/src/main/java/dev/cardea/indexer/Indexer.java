package dev.cardea.indexer;

import com.carrotsearch.hppc.LongArrayList;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Range;
import dev.cardea.CardeaException;
import dev.cardea.LimitException;
import dev.cardea.StorageException;
import dev.cardea.catalog.IndexDef;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.draft.IndexTerms;
import dev.cardea.draft.Rows;
import dev.cardea.layout.ElementRow;
import dev.cardea.search.Document;
import dev.cardea.search.SearchIndex;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.snapshot.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that brings one mixed index up to the latest commit, whatever has happened to it. */
final class Indexer implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Indexer.class);
    private static final int BATCH_DOCUMENTS = 5000;
    private static final long BATCH_BYTES = 8 << 20;
    private static final long CHECKPOINT_MILLIS = 5000;
    private static final long MAX_RETRY_MILLIS = 2000;
    private static final long CLOSING_SECONDS = 20;

    /** A refresh is dear and a few unsent changes cost a query little, so commits are let to gather. */
    private static final long GATHER_MILLIS = 200;

    private final MixedIndex index;
    private final SearchIndex backend;
    private final StoredChanges changes;
    private final Timeline timeline;
    private final Stopwatch sinceCheckpoint = Stopwatch.createStarted();

    /** No watermark of ours is later than this. A later one is from a future that this store has lost. */
    private long latestOwnWatermark;

    private boolean unsaved;

    /** Null unless the graph is closing, and then how long it has been. */
    private volatile @Nullable Stopwatch closing;

    Indexer(MixedIndex index, StoredChanges changes, Timeline timeline, long sequence) {
        this.index = index;
        this.backend = index.backend();
        this.changes = changes;
        this.timeline = timeline;
        this.latestOwnWatermark = sequence;
    }

    @Override
    public void run() {
        try {
            long retryMillis = 0;
            while (!index.isStopped()) {
                try {
                    step();
                    retryMillis = 0;
                } catch (RuntimeException | OutOfMemoryError e) {
                    LOG.debug("Indexing failed", e);
                    index.failed(
                            null,
                            e instanceof RuntimeException cause
                                    ? cause
                                    : new CardeaException("Its indexer ran out of memory", e));
                    retryMillis = Math.min(2 * retryMillis + 50, MAX_RETRY_MILLIS);
                    index.pause(retryMillis);
                }
            }
            if (closing != null) {
                finish();
            }
        } catch (InterruptedException e) {
            index.failed(null, new CardeaException("Its indexer was interrupted", e));
        }
    }

    /** Stops it, but lets it first save the next opening some work, for a while and if the backend is well. */
    void stopSoon() {
        closing = Stopwatch.createStarted();
        index.stop();
    }

    private void finish() {
        MixedIndex.Coverage coverage = index.coverage();
        if (coverage == null) {
            return;
        }
        try {
            long watermark = catchUp(coverage.watermark());
            if (unsaved) {
                checkpoint(watermark);
            }
        } catch (RuntimeException e) {
            LOG.debug("The search index will catch up when the graph is next opened", e);
        }
    }

    private boolean mayGoOn() {
        boolean stopped = index.isStopped();
        Stopwatch since = closing;
        return !stopped || (since != null && since.elapsed().toSeconds() < CLOSING_SECONDS);
    }

    private void step() throws InterruptedException {
        MixedIndex.Coverage coverage = index.coverage();
        long from = coverage == null ? recover() : coverage.watermark();
        if (index.isStopped()) {
            return;
        }
        long watermark = catchUp(from);
        if (coverage == null || unsaved) {
            backend.refresh();
        }
        index.advance(coverage, new MixedIndex.Coverage(coverage == null ? new Object() : coverage.trust(), watermark));
        index.recent().trim(Math.min(watermark, timeline.oldestSequence()));
        if (unsaved && sinceCheckpoint.elapsed(TimeUnit.MILLISECONDS) >= CHECKPOINT_MILLIS) {
            checkpoint(watermark);
        }
        index.awaitWork(CHECKPOINT_MILLIS);
        if (timeline.latest().sequence() - watermark < BATCH_DOCUMENTS / 10) {
            index.pause(GATHER_MILLIS);
        }
    }

    /** The commit up to which the backend is whole, once it has been built again if need be. */
    private long recover() {
        OptionalLong stored = backend.watermark();

        if (stored.isPresent()
                && !index.isCondemned()
                && stored.getAsLong() <= latestOwnWatermark
                && stored.getAsLong() >= changes.deletedThrough()) {
            return stored.getAsLong();
        }
        long start = timeline.latest().sequence();
        backend.create();
        index.emptied();
        IndexDef definition = index.definition();
        long lastVertex = timeline.latest().head().numbers().vertices().get();
        for (long from = 1; from <= lastVertex; from += BATCH_DOCUMENTS) {
            if (index.isStopped()) {
                return start;
            }
            index.building((from - 1.0) / lastVertex);
            long first = from;
            fromLatest(state -> send(
                    Elements.withLabel(state, definition.kind(), definition.label(), first, first + BATCH_DOCUMENTS),
                    state.base()));
        }
        checkpoint(start);
        return start;
    }

    /** Sends what the commits after one have changed, and returns the commit that this reaches. */
    private long catchUp(long from) {
        long target = timeline.latest().sequence();
        long reached = from;
        while (reached < target) {
            StoredChanges.Batch batch = changes.read(reached, target, BATCH_DOCUMENTS);
            long[] elements = batch.elements().toArray();
            Arrays.sort(elements);
            for (int start = 0; start < elements.length; start += BATCH_DOCUMENTS) {
                if (!mayGoOn()) {
                    return reached;
                }
                long[] part = Arrays.copyOfRange(elements, start, Math.min(elements.length, start + BATCH_DOCUMENTS));
                fromLatest(state -> sendOrRemove(part, state));
            }
            if (!batch.imports().stream().allMatch(this::sendImported)) {
                return reached;
            }
            reached = batch.through();
        }
        return reached;
    }

    /** Returns false if it was stopped on the way. */
    private boolean sendImported(Range<Long> numbers) {
        for (long from = numbers.lowerEndpoint(); numbers.contains(from); from += BATCH_DOCUMENTS) {
            if (!mayGoOn()) {
                return false;
            }
            long first = from;
            long last = Math.min(numbers.upperEndpoint(), first + BATCH_DOCUMENTS - 1);
            fromLatest(state -> send(
                    Rows.of(LongStream.rangeClosed(first, last)
                            .mapToObj(number ->
                                    Elements.byNumber(state, index.definition().kind(), number))
                            .filter(Objects::nonNull)
                            .iterator()),
                    state.base()));
        }
        return true;
    }

    /** Does work on the latest state, and again if the backend kept it waiting until that state was forgotten. */
    private void fromLatest(Consumer<Draft> work) {
        while (true) {
            try (Snapshot snapshot = timeline.acquire()) {
                try {
                    work.accept(new Draft(snapshot));
                    return;
                } catch (LimitException e) {
                    if (!snapshot.isExpired() || index.isStopped()) {
                        throw e;
                    }
                }
            }
        }
    }

    private void sendOrRemove(long[] elements, Draft state) {
        LongArrayList removed = new LongArrayList();
        IndexDef definition = index.definition();

        Iterator<ElementRow> present = Arrays.stream(elements)
                .<ElementRow>mapToObj(number -> {
                    ElementRow row = Elements.byNumber(state, definition.kind(), number);
                    if (row == null || !IndexTerms.holdsAnyKey(definition, row)) {
                        removed.add(number);
                    }
                    return row;
                })
                .filter(Objects::nonNull)
                .iterator();
        send(Rows.of(present), state.base());
        if (!removed.isEmpty()) {
            write(List.of(), removed.toArray(), state.base());
        }
    }

    private void send(Rows rows, Snapshot snapshot) {
        List<Document> documents = new ArrayList<>();
        long bytes = 0;
        for (ElementRow row = rows.next(); row != null; row = rows.next()) {
            Document document = index.documents().of(row);
            if (document != null) {
                documents.add(document);
                bytes += row.end() - row.start();
            }
            if (documents.size() >= BATCH_DOCUMENTS || bytes >= BATCH_BYTES) {
                write(documents, new long[0], snapshot);
                documents = new ArrayList<>();
                bytes = 0;
            }
        }
        if (!documents.isEmpty()) {
            write(documents, new long[0], snapshot);
        }
    }

    private void write(List<Document> documents, long[] removed, Snapshot snapshot) {
        unsaved = true;
        backend.write(documents, removed, snapshot.sequence());
        index.answered();
    }

    private void checkpoint(long watermark) {
        latestOwnWatermark = Math.max(latestOwnWatermark, watermark);
        backend.checkpoint(watermark);
        unsaved = false;
        sinceCheckpoint.reset().start();
        try {
            changes.deleteThrough(watermark);
        } catch (StorageException e) {
            // A full disk is no reason to stop searching, and the next checkpoint deletes these too.
            LOG.debug("Could not delete indexed changes", e);
        }
    }
}
