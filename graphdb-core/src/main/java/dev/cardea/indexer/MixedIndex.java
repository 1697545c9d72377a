package dev.cardea.indexer;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.IndexDef;
import dev.cardea.search.IndexLostException;
import dev.cardea.search.ScoredHit;
import dev.cardea.search.SearchIndex;
import dev.cardea.search.SearchUnavailableException;
import dev.cardea.search.Sort;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One mixed index, as committers, queries and its indexer share it. */
public final class MixedIndex {
    private static final Logger LOG = LoggerFactory.getLogger(MixedIndex.class);

    private final IndexDef definition;
    private final Documents documents;
    private final SearchIndex backend;
    private final RecentChanges recent;
    private volatile @Nullable Coverage coverage;
    private volatile long lastChange;
    private volatile double progress;
    private @Nullable RuntimeException trouble;
    private int waiters;
    private boolean stopped;
    private boolean condemned;
    private boolean abandoned;
    private boolean warned;

    /**
     * What searches see.
     *
     * @param trust a new object each time the indexer has checked the backend or built it again
     * @param watermark every commit up to this one
     */
    record Coverage(Object trust, long watermark) {}

    MixedIndex(IndexDef definition, Documents documents, SearchIndex backend, long sequence) {
        this.definition = definition;
        this.documents = documents;
        this.backend = backend;
        this.recent = new RecentChanges(sequence);
        this.lastChange = sequence;
    }

    public Documents documents() {
        return documents;
    }

    public SearchIndex backend() {
        return backend;
    }

    /** Whether a query at this commit can use it now. */
    public boolean serves(long snapshot) {
        synchronized (recent) {
            Coverage seen = coverage;
            return seen != null && recent.reachesBackTo(Math.min(seen.watermark(), snapshot));
        }
    }

    /** Null if it cannot serve this commit. */
    public @Nullable SearchView view(long snapshot) {
        List<long[]> lagging = new ArrayList<>();
        // Held so that the watermark cannot move, and the changes behind it be forgotten, between the two reads.
        synchronized (recent) {
            Coverage seen = coverage;
            boolean serves = seen != null && recent.collectAfter(Math.min(seen.watermark(), snapshot), lagging::add);
            return serves ? new SearchView(this, requireNonNull(seen), snapshot, lagging) : null;
        }
    }

    /**
     * The backend's best matches.
     *
     * @throws IndexLostException if the index was not whole throughout; the indexer then knows, and mends it
     */
    public List<ScoredHit> rank(String query, List<Sort> sorts, int limit) {
        Coverage seen = coverage;
        if (seen != null) {
            try {
                List<ScoredHit> hits = backend.rank(query, sorts, limit);
                if (isStill(seen)) {
                    return hits;
                }
            } catch (IndexLostException e) {
                failed(seen, e);
                throw e;
            }
        }
        throw new IndexLostException(
                "The index '" + definition.name() + "' went out of use during the search", trouble());
    }

    /** From 0 to 1, how much of a first build or a rebuild is done. */
    public double progress() {
        return coverage == null ? progress : 1;
    }

    /** How many commits the backend is behind; queries make up for them. */
    public long lag() {
        Coverage seen = coverage;
        return Math.max(0, lastChange - (seen == null ? 0 : seen.watermark()));
    }

    /**
     * Waits until the backend has every commit made before this call.
     *
     * @return false if the time ran out, the backend is in trouble, or the index has been dropped or closed
     */
    public synchronized boolean awaitCurrent(Duration timeout) throws InterruptedException {
        long wanted = lastChange;
        long start = System.nanoTime();
        waiters++;
        notifyAll();
        try {
            for (Coverage seen = coverage; seen == null || seen.watermark() < wanted; seen = coverage) {
                long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - start);
                if (left <= 0 || stopped || trouble instanceof SearchUnavailableException) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            return true;
        } finally {
            waiters--;
        }
    }

    /** Why the backend is not in use, or null if nothing is wrong. */
    public synchronized @Nullable RuntimeException trouble() {
        return trouble;
    }

    /** Has the backend's index built again, whatever it says of itself. Until then queries read the store. */
    public synchronized void rebuild() {
        condemned = true;
        coverage = null;
        notifyAll();
    }

    synchronized boolean isCondemned() {
        return condemned;
    }

    synchronized void emptied() {
        condemned = false;
    }

    IndexDef definition() {
        return definition;
    }

    RecentChanges recent() {
        return recent;
    }

    @Nullable
    Coverage coverage() {
        return coverage;
    }

    boolean isStill(Coverage earlier) {
        Coverage now = coverage;
        return now != null && now.trust() == earlier.trust();
    }

    void building(double fraction) {
        progress = fraction;
    }

    synchronized void changedBy(long sequence) {
        Coverage seen = coverage;
        boolean idle = seen != null && seen.watermark() >= lastChange;
        lastChange = sequence;
        if (idle) {
            notifyAll();
        }
    }

    /** Publishes what the indexer has done, unless a query has reported a failure since {@code previous}. */
    synchronized void advance(@Nullable Coverage previous, Coverage next) {
        if (previous == null ? !condemned && !abandoned : isStill(previous)) {
            coverage = next;
            if (warned) {
                LOG.info("The search index '{}' is in use again", definition.name());
            }
            warned = false;
            answered();
        }
    }

    /** The backend has taken a write, so it is worth waiting for. */
    synchronized void answered() {
        if (!abandoned) {
            trouble = null;
            notifyAll();
        }
    }

    /** Takes the index out of use until the indexer has checked it. Old news, from before that check, is ignored. */
    synchronized void failed(@Nullable Coverage during, RuntimeException cause) {
        if (during != null && !isStill(during)) {
            return;
        }
        if (!warned && !stopped) {
            warned = true;
            LOG.warn(
                    "The search index '{}' is out of use, and queries read the store until it is back: {}",
                    definition.name(),
                    cause.getMessage());
        }
        trouble = cause;
        coverage = null;
        notifyAll();
    }

    /** Takes the index out of use for good, whatever its indexer is in the middle of. */
    synchronized void abandon() {
        abandoned = true;
        stop();
        failed(null, new IndexLostException("It has been dropped", null));
    }

    synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    synchronized boolean isStopped() {
        return stopped;
    }

    /** Waits, for a time at most, until there is something to send or to check. */
    @SuppressWarnings("WaitNotInLoop") // Waking early is harmless.
    synchronized void awaitWork(long millis) throws InterruptedException {
        Coverage seen = coverage;
        if (!stopped && seen != null && seen.watermark() >= lastChange) {
            wait(millis);
        }
    }

    /** Waits for a time, or less if somebody is waiting for the index and it is not in trouble. */
    @SuppressWarnings("WaitNotInLoop") // Waking early is harmless.
    synchronized void pause(long millis) throws InterruptedException {
        if (!stopped && (waiters == 0 || trouble != null)) {
            wait(millis);
        }
    }
}
