package dev.cardea.bulk;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;

/** Pages of zeros: from the heap while a budget lasts, and then mapped from a file, which the system pages as it must. */
final class ScratchPages implements AutoCloseable {
    static final int BITS = 16;
    static final int BYTES = 1 << BITS;

    private static final int MAX_PAGES_MAPPED_AT_ONCE = 1024;
    private static final byte[] ZEROS = new byte[BYTES];

    private final ScratchFile file;
    private final Deque<ByteBuffer> free = new ArrayDeque<>();
    private long heapLeft;

    ScratchPages(ScratchFile file, long heapBudget) {
        this.file = file;
        heapLeft = heapBudget;
    }

    ByteBuffer take() {
        if (free.isEmpty() && heapLeft >= BYTES) {
            heapLeft -= BYTES;
            free.add(ByteBuffer.allocate(BYTES));
        } else if (free.isEmpty()) {
            mapMore();
        }
        return free.removeFirst().order(ByteOrder.nativeOrder());
    }

    void giveBack(ByteBuffer page) {
        free.addFirst(page.put(0, ZEROS));
    }

    private void mapMore() {
        long start = file.size();
        int count = (int) Math.min(start / BYTES + 1, MAX_PAGES_MAPPED_AT_ONCE);
        for (int i = 0; i < count; i++) {
            // Written out, so that a full disk is an error here and not a fault at some later access.
            file.append(ZEROS, BYTES);
        }
        ByteBuffer mapped = file.map(start, count * BYTES);
        for (int i = 0; i < count; i++) {
            free.add(mapped.slice(i * BYTES, BYTES));
        }
    }

    @Override
    public void close() {
        file.close();
    }
}
