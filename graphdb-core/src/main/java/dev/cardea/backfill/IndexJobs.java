package dev.cardea.backfill;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.cardea.CardeaException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.draft.PostingCursor;
import dev.cardea.engine.Engine;
import dev.cardea.indexer.MixedIndex;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does in the background whatever the state of an index calls for. The states are stored, so after a crash the same jobs
 * start again. Safe for many threads.
 */
public final class IndexJobs {
    private static final Logger LOG = LoggerFactory.getLogger(IndexJobs.class);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);

    private static final Duration TROUBLE_POLL = Duration.ofMillis(100);

    private final Engine engine;
    /** Two threads, so that a search server that is slow to delete holds up no build. */
    private final ExecutorService builds = onDemand("cardea-index-builder");

    private final ExecutorService removals = onDemand("cardea-index-remover");
    private final Map<Step, Job> jobs = new HashMap<>();

    /** An index passes through each kind of state at most once. */
    private record Step(int index, Class<?> state) {}

    private static final class Job {
        final CountDownLatch ended = new CountDownLatch(1);
        volatile double progress;
        volatile @Nullable Throwable failure;
        volatile long failedAt;
    }

    public IndexJobs(Engine engine) {
        this.engine = engine;
        engine.onClose(this::stop);
        engine.housekeeper().add(this::startDue);
        startDue();
    }

    /** Starts the jobs that the latest schema calls for, and again those that met trouble a while ago. */
    public synchronized void startDue() {
        if (engine.isReadOnly() || !engine.isOpen()) {
            return;
        }
        Catalog catalog = engine.catalog();
        jobs.keySet().removeIf(step -> catalog.index(step.index()) == null);
        for (IndexDef index : catalog.indexes()) {
            boolean building = index.state() instanceof IndexDef.Building;
            if (!building && index.isMaintained()) {
                continue;
            }
            Step step = new Step(index.id(), index.state().getClass());
            Job earlier = jobs.get(step);
            if (earlier == null
                    || (earlier.failure != null && System.nanoTime() - earlier.failedAt > RETRY_AFTER.toNanos())) {
                Job job = new Job();
                jobs.put(step, job);
                (building ? builds : removals).execute(() -> run(index, job, earlier == null));
            }
        }
    }

    /** From 0 to 1, how much of an index is built. */
    public double progress(IndexDef index) {
        if (index.state() instanceof IndexDef.Building) {
            Job job = build(index);
            return job == null ? 0 : job.progress;
        }
        MixedIndex mixed = engine.mixedIndexes().find(index);
        return !index.isMaintained() ? 0 : mixed == null ? 1 : mixed.progress();
    }

    /** Whether {@link #awaitBuild} would wait for a build. */
    public boolean isUnderWay(IndexDef index) {
        MixedIndex mixed = engine.mixedIndexes().find(index);
        return index.isMaintained() && progress(index) < 1 && (mixed == null || mixed.trouble() == null);
    }

    /**
     * Waits while an index is being built, but not for a search backend that is in trouble.
     *
     * @return false if the time ran out
     */
    public boolean awaitBuild(int id, Duration timeout) throws InterruptedException {
        engine.requireOpen();
        IndexDef index = engine.catalog().index(id);
        if (index == null || !index.isMaintained()) {
            return true;
        }
        MixedIndex mixed = engine.mixedIndexes().find(index);
        if (mixed != null) {
            Duration step = Comparators.min(timeout, TROUBLE_POLL);
            Stopwatch waited = Stopwatch.createStarted();
            while (!mixed.awaitCurrent(step) && mixed.trouble() == null) {
                engine.requireOpen();
                if (waited.elapsed().compareTo(timeout) >= 0) {
                    return false;
                }
            }
            return true;
        }
        if (!(index.state() instanceof IndexDef.Building)) {
            return true;
        }
        engine.requireWritable();
        startDue();
        Job job = build(index);
        if (job != null && !job.ended.await(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS)) {
            return false;
        }
        engine.requireOpen();
        Throwable failure = job == null ? null : job.failure;
        if (failure != null) {
            throw new CardeaException(
                    "The index '" + index.name() + "' is not built yet, and will be tried again: "
                            + failure.getMessage(),
                    failure);
        }
        return true;
    }

    private synchronized @Nullable Job build(IndexDef index) {
        return jobs.get(new Step(index.id(), IndexDef.Building.class));
    }

    private void run(IndexDef index, Job job, boolean firstTry) {
        try {
            engine.requireOpen();
            if (index.state() instanceof IndexDef.Building from) {
                new IndexFill(engine, index, from, fraction -> job.progress = fraction).run();
            } else {
                // Not when it fails: whoever waits for it is told, and drops it.
                if (firstTry
                        && index.state() instanceof IndexDef.Failed failed
                        && !failed.equals(IndexDef.Failed.DISCARDED)) {
                    LOG.warn("The index '{}' could not be built. {}", index.name(), failed.reason());
                }
                remove(index);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            if (firstTry && engine.isOpen()) {
                LOG.warn("Work on the index '{}' stopped, and will be tried again: {}", index.name(), e.getMessage());
            }
            job.failedAt = System.nanoTime();
            job.failure = e;
        } finally {
            job.ended.countDown();
        }
    }

    private void remove(IndexDef index) {
        boolean dropped = index.state() instanceof IndexDef.Dropped;
        if (index.shape() instanceof IndexDef.Mixed) {
            if (dropped) {
                engine.mixedIndexes().erase(index);
            }
            return;
        }
        long slot = Slots.index(index.id());
        AtomicBoolean empty = new AtomicBoolean();
        while (!empty.get()) {
            engine.requireOpen();
            engine.committer().exclusively(draft -> {
                PostingCursor entries = new PostingCursor(draft).open(slot, Fields.EMPTY, Stored.TAIL, false);
                int removed = 0;
                for (; removed < IndexFill.SLICE && entries.next(); removed++) {
                    Block block = entries.block();
                    draft.patch(
                            slot, new Posting(block.term(block.groupOf(entries.index())), entries.first(), 0, null));
                }
                empty.set(removed < IndexFill.SLICE);
                if (empty.get() && dropped) {
                    draft.setCatalog(draft.catalog().withoutIndex(index.id()));
                }
            });
        }
    }

    /** The jobs notice by themselves that the graph is closing. */
    private void stop() {
        synchronized (this) {
            builds.shutdown();
            removals.shutdown();
        }
        Uninterruptibles.awaitTerminationUninterruptibly(builds);
        Uninterruptibles.awaitTerminationUninterruptibly(removals);
    }

    /** One thread, which lives only while there is work. */
    private static ExecutorService onDemand(String name) {
        return new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        });
    }
}
