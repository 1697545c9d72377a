package dev.cardea.commit;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.cardea.draft.Draft;
import dev.cardea.layout.Block;
import dev.cardea.layout.Keys;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.snapshot.Timeline;
import dev.cardea.store.ShieldedThread;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * The graph while an import has it to itself. Nobody else reads or commits, so rows go straight to the store, in many
 * batches, behind an {@link ImportMark}; one ordinary commit then makes them count. For one thread.
 */
public final class Seclusion implements AutoCloseable {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int ROW_OVERHEAD_BYTES = 100;

    private final Store store;
    private final Timeline timeline;
    private final CommitWriter writer;
    private final Consumer<Draft> publisher;
    private final Runnable endOfTurn;
    private final Snapshot base;
    private final ImportMark mark;

    /** Stores one batch while the next is made. */
    private final ExecutorService background =
            Executors.newSingleThreadExecutor(work -> new ShieldedThread(work, "cardea-import-writer"));

    private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(null);
    private List<Write> batch = new ArrayList<>();
    private long batchBytes;
    private boolean marked;
    private boolean closed;

    Seclusion(Store store, Timeline timeline, CommitWriter writer, Consumer<Draft> publisher, Runnable endOfTurn) {
        this.store = store;
        this.timeline = timeline;
        this.writer = writer;
        this.publisher = publisher;
        this.endOfTurn = endOfTurn;
        base = timeline.latest();
        mark = new ImportMark(base.sequence(), base.head().numbers().vertices().get());
    }

    /** The graph before the import. It cannot be relied on for the blocks that have been written over. */
    public Snapshot base() {
        return base;
    }

    /** Whether a slot belongs to a vertex of the import. */
    public boolean isNew(long slot) {
        return mark.isNew(slot);
    }

    /** Call before the first {@link #put} within the range of one of the base's blocks. */
    public void willReplace(Block old) {
        if (!isNew(old.slot())) {
            add(ImportMark.undoRow(old));
        }
    }

    /** Writes a row, once. */
    public void put(long slot, byte[] fence, byte[] value) {
        add(new Write(Keys.slot(slot, fence), value));
    }

    private void add(Write write) {
        batch.add(write);
        batchBytes += ROW_OVERHEAD_BYTES + write.key().length + requireNonNull(write.value()).length;
        if (batchBytes >= BATCH_BYTES) {
            flush();
        }
    }

    private void flush() {
        if (!marked) {
            // The last import may have failed to tidy up.
            ImportMark.settle(store, writer::writeAside);
            marked = true;
            batch.add(mark.row());
        }
        List<Write> full = batch;
        batch = new ArrayList<>(full.size());
        batchBytes = 0;
        full.sort((a, b) -> Arrays.compareUnsigned(a.key(), b.key()));
        awaitInFlight();
        inFlight = CompletableFuture.runAsync(() -> writer.writeImported(full), background);
    }

    private void awaitInFlight() {
        try {
            inFlight.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }

    /** Makes the rows durable and part of the graph, along with the counts and names of a draft of the base. */
    public void commit(Draft counts) {
        flush();
        awaitInFlight();
        timeline.clearCache();
        publisher.accept(counts);
    }

    /** Takes the rows out again unless they were committed, and lets the others in. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        Throwable damage = null;
        try {
            inFlight.exceptionally(reported -> null).join();
            background.shutdown();
            if (marked) {
                ImportMark.settle(store, writer::writeAside);
            }
        } catch (RuntimeException | Error e) {
            // After a commit only old blocks are left over, which nothing reads and the next opening removes.
            if (timeline.latest().sequence() == base.sequence()) {
                damage = e;
                writer.stop(e);
            }
        } finally {
            timeline.readmit(damage);
            endOfTurn.run();
        }
    }
}
