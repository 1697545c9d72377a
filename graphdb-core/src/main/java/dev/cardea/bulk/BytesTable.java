package dev.cardea.bulk;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Byte keys, each with any number of values, in {@link ScratchPages}. The entries lie one after another. A table finds the
 * first by its key's hash, and each further one with the same hash by the next number.
 */
final class BytesTable {
    private final ScratchPages source;
    private final LongTable addresses;
    private final List<ByteBuffer> pages = new ArrayList<>();

    /** No entry is at 0, which means none. */
    private long end = Long.BYTES;

    BytesTable(ScratchPages source) {
        this.source = source;
        addresses = new LongTable(source);
    }

    void add(byte[] key, byte[] value) {
        long hash = hashOf(key);
        while (addresses.get(hash) != 0) {
            hash++;
        }
        addresses.put(hash, end);
        long next = end + Long.BYTES + key.length + value.length;
        while ((long) pages.size() << ScratchPages.BITS < next) {
            pages.add(source.take());
        }
        pageOf(end).putInt(offsetOf(end), key.length).putInt(offsetOf(end) + Integer.BYTES, value.length);
        copy(end + Long.BYTES, key, true);
        copy(end + Long.BYTES + key.length, value, true);
        // Aligned, so that no entry's lengths straddle two pages.
        end = (next + Long.BYTES - 1) & -Long.BYTES;
    }

    byte @Nullable [] first(byte[] key) {
        byte[] value = null;
        for (long hash = hashOf(key), address; value == null && (address = addresses.get(hash)) != 0; hash++) {
            value = valueIfKey(address, key);
        }
        return value;
    }

    /** Oldest first. */
    List<byte[]> all(byte[] key) {
        List<byte[]> values = new ArrayList<>();
        for (long hash = hashOf(key), address; (address = addresses.get(hash)) != 0; hash++) {
            Optional.ofNullable(valueIfKey(address, key)).ifPresent(values::add);
        }
        return values;
    }

    private byte @Nullable [] valueIfKey(long address, byte[] key) {
        byte[] found = new byte[pageOf(address).getInt(offsetOf(address))];
        copy(address + Long.BYTES, found, false);
        if (!Arrays.equals(found, key)) {
            return null;
        }
        byte[] value = new byte[pageOf(address).getInt(offsetOf(address) + Integer.BYTES)];
        copy(address + Long.BYTES + key.length, value, false);
        return value;
    }

    private void copy(long address, byte[] bytes, boolean toPages) {
        for (int done = 0; done < bytes.length; ) {
            int offset = offsetOf(address + done);
            int length = Math.min(bytes.length - done, ScratchPages.BYTES - offset);
            if (toPages) {
                pageOf(address + done).put(offset, bytes, done, length);
            } else {
                pageOf(address + done).get(offset, bytes, done, length);
            }
            done += length;
        }
    }

    private ByteBuffer pageOf(long address) {
        return pages.get((int) (address >>> ScratchPages.BITS));
    }

    private static int offsetOf(long address) {
        return (int) address & (ScratchPages.BYTES - 1);
    }

    private static long hashOf(byte[] key) {
        return Hashing.farmHashFingerprint64().hashBytes(key).asLong();
    }
}
