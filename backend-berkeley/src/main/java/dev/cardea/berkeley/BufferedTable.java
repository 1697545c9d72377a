package dev.cardea.berkeley;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.sleepycat.je.Environment;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Write;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows, with writes held back. JE spends several microseconds on each row that it puts, and as much again to clean it
 * away, and a graph rewrites the same rows again and again. So a batch is stored whole in the {@link Journal} and kept in
 * the {@link Overlay}; only the last value of each row goes into the tree, later and in key order.
 *
 * <p>A file of the journal is deleted only once JE's log has its rows on disk, so after a crash the journal holds at least
 * what the tree lacks. A batch goes straight into the tree only while the journal is empty.
 */
final class BufferedTable implements Closeable {
    /** Bounds the time that opening takes after a crash, and the room that the journal takes. In bytes of heap. */
    private static final long MAX_JOURNAL_BYTES = 1 << 30;

    /** A program that writes little, or all in one commit, would only write everything twice. */
    static final int DIRECT_ROWS = 2000;

    /** Past these, a journal of the same few rows takes far more room than it saves work. */
    private static final long SMALL_JOURNAL_BYTES = 8 << 20;

    private static final int JOURNAL_TO_HELD = 8;

    private static final int ROWS_PER_TRANSACTION = 1000;

    /** A batch is replayed in one piece, perhaps in a far smaller heap. */
    private static final long MAX_BATCH_BYTES = 16 << 20;

    private final Environment environment;
    private final DataFolder folder;
    private final Table table;
    private final Journal journal;
    /** The most heap for writes that are not sealed. As much again may be sealed. */
    private final long budget;

    private final Object flushing = new Object();
    private volatile Overlay overlay = Overlay.EMPTY;
    private volatile long journalBytes;
    /** At first too, for a killed process may have left writes that JE has recovered and the disk lacks. */
    private volatile boolean unsynced = true;

    private long directRows;

    BufferedTable(Environment environment, DataFolder folder, long heapBytes) throws IOException {
        this.environment = environment;
        this.folder = folder;
        table = new Table(environment);
        journal = new Journal(folder);
        budget = heapBytes / 2;
        try {
            journal.replay(batch -> {
                remember(Run.of(batch));
                // The heap may be smaller than that of the process which wrote the journal.
                if (overlay.openBytes() > 2 * budget) {
                    seal();
                    storeSealed();
                }
            });
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    Table tree() {
        return table;
    }

    /** Fills in the rows that are held back. Call it before asking the tree: a write leaves here only once it is there. */
    void find(List<byte[]> keys, @Nullable Write[] found) {
        Overlay held = overlay;
        if (!held.isEmpty()) {
            Arrays.setAll(found, i -> found[i] != null ? found[i] : held.find(keys.get(i)));
        }
    }

    Page scan(byte[] from, byte[] to, boolean reverse, int maxRows) {
        byte[] low = from;
        byte[] high = to;
        while (true) {
            List<Write> held = overlay.between(low, high, reverse, maxRows);
            Page stored = table.scan(low, high, reverse, maxRows);
            if (held.isEmpty()) {
                return stored;
            }
            List<Write> rows = Lists.transform(
                    reverse ? Lists.reverse(stored.rows()) : stored.rows(), row -> new Write(row.key(), row.value()));
            List<Write> merged = Run.of(rows).then(Run.of(held)).writes();
            // Past the end of either list, the other is not the whole story.
            byte[] heldEnd = held.size() < maxRows
                    ? null
                    : held.get(reverse ? 0 : held.size() - 1).key();
            byte[] storedEnd =
                    stored.more() ? stored.rows().get(stored.rows().size() - 1).key() : null;
            List<Row> page = new ArrayList<>();
            byte[] last = null;
            for (Write write : reverse ? Lists.reverse(merged) : merged) {
                byte[] value = write.value();
                if (value != null) {
                    page.add(new Row(write.key(), value));
                }
                if (page.size() == maxRows
                        || Arrays.equals(write.key(), heldEnd)
                        || Arrays.equals(write.key(), storedEnd)) {
                    last = write.key();
                    break;
                }
            }
            if (last == null || !page.isEmpty()) {
                return new Page(page, last != null);
            }
            low = reverse ? low : Arrays.copyOf(last, last.length + 1);
            high = reverse ? last : high;
        }
    }

    /**
     * Stores the batch in the journal if that takes neither JE nor a new file, and so any thread may do it.
     *
     * @return false if it has done nothing
     */
    synchronized boolean tryHold(Run batch) throws IOException {
        boolean held = !unsynced && fits(batch) && !isOver(1) && journal.tryAppend(batch.writes());
        if (held) {
            remember(batch);
        }
        return held;
    }

    /**
     * Stores all of the batch, perhaps without a sync, or none of it.
     *
     * @param once whether its rows will not soon be written again
     */
    void write(Run batch, boolean once) throws IOException {
        if (once || !fits(batch) || (directRows < DIRECT_ROWS && overlay.isEmpty())) {
            synchronized (flushing) {
                flush();
                unsynced = true;
                table.write(batch.writes());
                directRows += batch.size();
            }
            return;
        }
        // The journal must not reach the disk ahead of an earlier batch.
        sync();
        while (!tryHold(batch)) {
            if (isOver(1)) {
                // Writes have outrun the janitor.
                flush();
            }
            journal.beginFile();
        }
    }

    /** Whether a batch has gone into the tree since the last {@link #sync()}. */
    boolean isUnsynced() {
        return unsynced;
    }

    void sync() throws IOException {
        syncLog();
        unsynced = false;
    }

    /** Whether it is time for a {@link #flush()}. */
    boolean isDue() {
        return isOver(0.75);
    }

    /** Roughly what a {@link #flush()} would write. */
    long heldBytes() {
        Overlay held = overlay;
        Run sealed = held.sealed();
        return held.openBytes() + (sealed == null ? 0 : sealed.bytes());
    }

    /** Puts what is held back into the tree, while reads and writes go on. If it throws, nothing is lost. */
    void flush() throws IOException {
        synchronized (flushing) {
            long lastFile;
            long sealedBytes;
            synchronized (this) {
                if (journal.extent().isEmpty()) {
                    return;
                }
                lastFile = journal.endFile();
                sealedBytes = journalBytes;
                seal();
            }
            try {
                storeSealed();
            } catch (RuntimeException | Error e) {
                unseal(sealedBytes);
                throw e;
            }
            syncLog();
            journal.deleteThrough(lastFile);
        }
    }

    /** Runs work during which the tree stays as it is, and the journal only grows from the extent that it is given. */
    void whileNoneFlushes(JournalWork work) throws IOException {
        synchronized (flushing) {
            work.run(journal.extent());
        }
    }

    interface JournalWork {
        void run(JournalExtent journal) throws IOException;
    }

    @Override
    public void close() throws IOException {
        try (table;
                journal) {
            overlay = Overlay.EMPTY;
        }
    }

    private synchronized void seal() {
        overlay = overlay.sealAll();
        journalBytes = 0;
    }

    /** What could not be stored counts against the limits again, so that writes do not pile up behind it. */
    private synchronized void unseal(long sealedBytes) {
        overlay = overlay.unsealed();
        journalBytes += sealedBytes;
    }

    private void storeSealed() {
        Lists.partition(requireNonNull(overlay.sealed()).writes(), ROWS_PER_TRANSACTION)
                .forEach(table::write);
        synchronized (this) {
            overlay = overlay.withoutSealed();
        }
    }

    private void syncLog() throws IOException {
        LogPosition end = LogPosition.end(environment);
        environment.flushLog(true);
        folder.recordSync(end);
    }

    private boolean fits(Run batch) {
        return batch.size() > 0 && batch.bytes() <= Math.min(budget, MAX_BATCH_BYTES);
    }

    private synchronized void remember(Run batch) {
        overlay = overlay.with(batch);
        journalBytes += batch.bytes();
    }

    private boolean isOver(double share) {
        return overlay.openBytes() > share * budget
                || journalBytes
                        > share
                                * Math.min(
                                        MAX_JOURNAL_BYTES, SMALL_JOURNAL_BYTES + JOURNAL_TO_HELD * overlay.openBytes());
    }
}
