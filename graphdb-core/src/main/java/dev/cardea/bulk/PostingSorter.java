package dev.cardea.bulk;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongArrayList;
import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.codec.ByteWriter;
import dev.cardea.layout.Posting;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Sorts postings by slot and then by {@link Posting#ORDER}. While one buffer fills, another thread sorts the one before
 * and appends it to a file as a <em>spill</em>; {@link MergedSpills} reads them all back as one.
 */
final class PostingSorter implements AutoCloseable {
    /** A larger buffer would save little merging, and miss the processor's caches more often. */
    private static final long MAX_BUFFER_BYTES = 32 << 20;

    private static final int WRITE_BYTES = 256 << 10;

    private final ScratchFile file;
    private final long budget;
    private final LongArrayList spillEnds = new LongArrayList();
    private PostingBuffer filling;
    /** Gives the other buffer back once it is empty. Until then the file and its ends belong to the other thread. */
    private CompletableFuture<PostingBuffer> spilling;

    private long total;

    PostingSorter(Path folder, long budget) {
        file = new ScratchFile(folder);
        this.budget = budget;
        // There are two, and growing arrays may be twice as large as their content.
        long bufferBytes = Math.min(budget / 4, MAX_BUFFER_BYTES);
        filling = new PostingBuffer(bufferBytes);
        spilling = CompletableFuture.completedFuture(new PostingBuffer(bufferBytes));
    }

    long total() {
        return total;
    }

    void add(long slot, byte[] term, long first, long second, byte[] payload) {
        filling.add(slot, term, first, second, payload);
        total++;
        if (filling.isFull()) {
            PostingBuffer full = filling;
            filling = awaitSpill();
            spilling = CompletableFuture.supplyAsync(
                    () -> spill(full), work -> new Thread(work, "cardea-import-sorter").start());
        }
    }

    /** Everything that was added, in order. Nothing may be added after this. */
    MergedSpills sorted() {
        awaitSpill();
        if (!filling.isEmpty()) {
            spill(filling);
        }
        filling = new PostingBuffer(0);
        spilling = CompletableFuture.completedFuture(filling);
        return new MergedSpills(file, spillEnds.toArray(), budget / 2);
    }

    @CanIgnoreReturnValue
    private PostingBuffer awaitSpill() {
        try {
            return spilling.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }

    @CanIgnoreReturnValue
    private PostingBuffer spill(PostingBuffer buffer) {
        ByteWriter out = new ByteWriter(64);
        buffer.drainTo((slotStep, bytes, from, to) -> {
            if (out.varint(slotStep).put(bytes, from, to).size() >= WRITE_BYTES) {
                file.append(out.buffer(), out.size());
                out.clear();
            }
        });
        file.append(out.buffer(), out.size());
        spillEnds.add(file.size());
        return buffer;
    }

    @Override
    public void close() {
        spilling.exceptionally(moot -> filling).join();
        file.close();
    }
}
