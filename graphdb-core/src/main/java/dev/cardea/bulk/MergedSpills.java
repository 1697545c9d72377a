package dev.cardea.bulk;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Longs;
import java.util.Arrays;

/** The postings of all the spills of a {@link PostingSorter}, in order, through a binary heap of their readers. */
final class MergedSpills {
    private static final int MIN_READ_BYTES = 256;
    private static final int MAX_READ_BYTES = 128 << 10;

    private final SpillReader[] heap;
    private int size;

    MergedSpills(ScratchFile file, long[] spillEnds, long budget) {
        heap = new SpillReader[spillEnds.length];
        for (int i = 0; i < heap.length; i++) {
            int readBytes = (int) Longs.constrainToRange(budget / heap.length, MIN_READ_BYTES, MAX_READ_BYTES);
            heap[i] = new SpillReader(file, i == 0 ? 0 : spillEnds[i - 1], spillEnds[i], readBytes);
            checkState(heap[i].next());
        }
        Arrays.sort(heap, SpillReader::compare);
        size = heap.length;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** The reader that is at the least posting. */
    SpillReader least() {
        return heap[0];
    }

    void dropLeast() {
        SpillReader moved = heap[0].next() ? heap[0] : heap[--size];
        int place = 0;
        for (int child = 1; child < size; child = 2 * place + 1) {
            if (child + 1 < size && SpillReader.compare(heap[child + 1], heap[child]) < 0) {
                child++;
            }
            if (SpillReader.compare(moved, heap[child]) <= 0) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = moved;
    }
}
