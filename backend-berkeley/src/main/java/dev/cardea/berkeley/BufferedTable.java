package dev.cardea.berkeley;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.sleepycat.je.Environment;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows, with writes held back. JE spends several microseconds on each row that it puts, and as much again to clean it
 * away, and a graph rewrites the same rows again and again. So a batch is stored whole in the {@link Journal} and kept in
 * the {@link Overlay}; only the last value of each row goes into the tree, later and in key order.
 *
 * <p>JE's log keeps the order of what is written, so after a crash the journal holds at least what the tree lacks.
 */
final class BufferedTable implements AutoCloseable {
    /** Bounds the time that opening takes after a crash, and the room that the journal takes. In bytes of heap. */
    private static final long MAX_JOURNAL_BYTES = 256 << 20;

    /** A program that writes little, or all in one commit, would only write everything twice. */
    static final int DIRECT_ROWS = 2000;

    /** Past these, a journal of the same few rows takes far more room than it saves work. */
    private static final long SMALL_JOURNAL_BYTES = 8 << 20;

    private static final int JOURNAL_TO_HELD = 4;

    private static final int ROWS_PER_TRANSACTION = 1000;

    private final Table table;
    private final Journal journal;
    /** The most heap for writes that are not sealed. As much again may be sealed. */
    private final long budget;

    private final Object flushing = new Object();
    private volatile Overlay overlay = Overlay.EMPTY;
    private volatile long journalBytes;
    private long rowsWritten;

    BufferedTable(Environment environment, long heapBytes) {
        table = new Table(environment, "cardea");
        journal = new Journal(environment);
        budget = heapBytes / 2;
        journal.replay(part -> {
            remember(Run.of(part));
            // The heap may be smaller than that of the process which wrote the journal.
            if (overlay.openBytes() > 2 * budget) {
                flush();
            }
        });
    }

    List<byte @Nullable []> get(List<byte[]> keys) {
        // Read first: a write leaves the overlay only once it is in the tree.
        Overlay held = overlay;
        if (held.isEmpty()) {
            return table.get(keys);
        }
        List<@Nullable Write> found = new ArrayList<>(keys.size());
        List<byte[]> others = new ArrayList<>();
        for (byte[] key : keys) {
            Write write = held.find(key);
            found.add(write);
            if (write == null) {
                others.add(key);
            }
        }
        Iterator<byte @Nullable []> stored = table.get(others).iterator();
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        found.forEach(write -> values.add(write == null ? stored.next() : write.value()));
        return values;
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
     * Stores all of the batch, without a sync, or none of it.
     *
     * @param once whether its rows will not soon be written again
     */
    void write(List<Write> batch, boolean once) {
        Run run = Run.of(batch);
        boolean early = rowsWritten < DIRECT_ROWS && overlay.isEmpty();
        rowsWritten += batch.size();
        if (once || early || run.bytes() > budget) {
            flush();
            table.write(batch);
            return;
        }
        if (isOver(1)) {
            // Writes have outrun the janitor.
            flush();
        }
        if (!batch.isEmpty()) {
            synchronized (this) {
                journal.append(batch);
                remember(run);
            }
        }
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
    void flush() {
        synchronized (flushing) {
            Run sealed;
            long end;
            synchronized (this) {
                if (overlay.isEmpty()) {
                    return;
                }
                overlay = overlay.sealAll();
                sealed = requireNonNull(overlay.sealed());
                end = journal.end();
                journalBytes = 0;
            }
            Lists.partition(sealed.writes(), ROWS_PER_TRANSACTION).forEach(table::write);
            journal.deleteBefore(end);
            synchronized (this) {
                overlay = overlay.withoutSealed();
            }
        }
    }

    @Override
    public void close() {
        try (table;
                journal) {
            overlay = Overlay.EMPTY;
        }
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
