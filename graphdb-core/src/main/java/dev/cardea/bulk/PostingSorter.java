package dev.cardea.bulk;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.cardea.codec.ByteWriter;
import dev.cardea.layout.Posting;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Sorts postings by slot and then by {@link Posting#ORDER}. Each time its buffer is full it sorts that and appends it to a
 * file as a <em>spill</em>; {@link MergedSpills} reads them all back as one.
 */
final class PostingSorter implements AutoCloseable {
    

    /** A larger buffer would save little merging, and miss the processor's caches more often. */
    private static final long MAX_BUFFER_BYTES = 32 << 20;

    private static final int WRITE_BYTES = 256 << 10;

    private final ScratchFile file;
    private final long budget;
    private final long bufferBytes;
    private final LongArrayList spillEnds = new LongArrayList();
    private final ByteWriter out = new ByteWriter(64);
    private PostingBuffer buffer;
    private long previousSlot;
    private long total;

    PostingSorter(Path folder, long budget) {
        file = new ScratchFile(folder);
        this.budget = budget;
        // Growing arrays may be twice as large as their content.
        bufferBytes = Math.min(budget / 2, MAX_BUFFER_BYTES);
        buffer = new PostingBuffer(bufferBytes);
    }

    long total() {
        return total;
    }

    void add(long slot, byte[] term, long first, long second, byte[] payload) {
        buffer.add(slot, term, first, second, payload);
 total++;
 if (buffer.isFull()) {
            spill();
        }
    }

    /** Everything that was added, in order. Nothing may be added after this. */
    MergedSpills sorted() {
        if (!buffer.isEmpty()) {
            spill();
        }
        buffer = new PostingBuffer(0);
        return new MergedSpills(file, spillEnds.toArray(), bufferBytes + budget / 4);
    }

    private void spill() {
        previousSlot = 0;
        buffer.drainTo(this::write);
        flush();
        spillEnds.add(file.size());
    }

    private void write(long slot, byte[] bytes, int from, int to) {
        out.varint(slot - previousSlot).put(bytes, from, to);
        previousSlot = slot;
        if (out.size() >= WRITE_BYTES) {
            flush();
        }
    }

    private void flush() {
        file.append(out.buffer(), out.size());
        out.clear();
    }

    @Override
    public void close() {
        file.close();
    }
}
