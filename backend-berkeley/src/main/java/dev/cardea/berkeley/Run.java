package dev.cardea.berkeley;

import dev.cardea.store.Write;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes in ascending order of their distinct keys. Immutable. */
final class Run {
    /** The heap that a write takes besides its key and value. */
    static final int WRITE_BYTES = 76;

    private final Write[] writes;
    /** Each key's first seven bytes and its length up to eight, which settle most comparisons without following two references. */
    private final long[] heads;

    private final int[] weights;

    private final long bytes;

    private Run(Write[] writes, long[] heads, int[] weights, long bytes) {
        this.weights = weights;
        this.writes = writes;
        this.heads = heads;
        this.bytes = bytes;
    }

    static Run of(List<Write> batch) {
        long[] heads = new long[batch.size()];
        int[] weights = new int[heads.length];
        long bytes = 0;
        for (int i = 0; i < heads.length; i++) {
            heads[i] = headOf(batch.get(i).key());
            weights[i] = weight(batch.get(i));
            bytes += weights[i];
        }
        return new Run(batch.toArray(new Write[0]), heads, weights, bytes);
    }

    int size() {
        return writes.length;
    }

    /** Roughly the heap that it takes. */
    long bytes() {
        return bytes;
    }

    List<Write> writes() {
        return Arrays.asList(writes);
    }

    @Nullable
    Write find(byte[] key) {
        int rank = rank(key);
        return rank < writes.length && Arrays.equals(writes[rank].key(), key) ? writes[rank] : null;
    }

    /** The writes whose keys are at least {@code from} and below {@code to}. */
    List<Write> between(byte[] from, byte[] to) {
        int first = rank(from);
        return writes().subList(first, Math.max(first, rank(to)));
    }

    /** This run as a later one changes it. */
    Run then(Run later) {
        Write[] all = new Write[size() + later.size()];
        long[] allHeads = new long[all.length];
        int[] allWeights = new int[all.length];
        long allBytes = bytes + later.bytes;
        int count = 0;
        for (int i = 0, j = 0; i < size() || j < later.size(); count++) {
            int order = i == size() ? 1 : j == later.size() ? -1 : compare(i, later.heads[j], later.writes[j]);
            if (order == 0) {
                allBytes -= weights[i++];
            }
            allHeads[count] = order < 0 ? heads[i] : later.heads[j];
            allWeights[count] = order < 0 ? weights[i] : later.weights[j];
            all[count] = order < 0 ? writes[i++] : later.writes[j++];
        }
        return new Run(
                Arrays.copyOf(all, count), Arrays.copyOf(allHeads, count), Arrays.copyOf(allWeights, count), allBytes);
    }

    private int rank(byte[] key) {
        long head = headOf(key);
        Write probe = new Write(key, null);
        int rank = 0;
        int beyond = writes.length;
        while (rank < beyond) {
            int middle = (rank + beyond) >>> 1;
            if (compare(middle, head, probe) < 0) {
                rank = middle + 1;
            } else {
                beyond = middle;
            }
        }
        return rank;
    }

    private int compare(int index, long head, Write other) {
        return heads[index] != head || (byte) head < Long.BYTES
                ? Long.compareUnsigned(heads[index], head)
                : Arrays.compareUnsigned(writes[index].key(), other.key());
    }

    private static long headOf(byte[] key) {
        long head = 0;
        for (int i = 0; i < Long.BYTES - 1; i++) {
            head = (head << Byte.SIZE) | (i < key.length ? key[i] & 0xFF : 0);
        }
        return (head << Byte.SIZE) | Math.min(key.length, Long.BYTES);
    }

    private static int weight(Write write) {
        byte[] value = write.value();
        return Math.addExact(WRITE_BYTES + write.key().length, value == null ? 0 : value.length);
    }
}
