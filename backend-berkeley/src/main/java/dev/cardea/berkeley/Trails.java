package dev.cardea.berkeley;

import dev.cardea.store.Write;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Trail}s of scans that are likely to come again. Following one takes no hand-off to another thread and,
 * unlike the {@link Atlas}, no search for each row. Any thread may use it.
 *
 * <p>Keys fall into zones, neighbours mostly into the same. A trail holds until a write ends in one of its zones.
 */
final class Trails {
    private static final int ZONES = 1 << 15;

    /** Keys that differ only in so many last bytes share a zone. */
    private static final int BYTES_WITHIN_ZONE = 2;

    /** What keeping a trail takes besides its rows. */
    private static final int KEEPING_BYTES = 340;

    /** A trail that nobody follows is forgotten after one to two times so many calls of {@link #limit}. */
    static final int CALLS_PER_SWEEP = 600;

    /** A trail's first key, last key and length. Its other keys are tested as it is followed. */
    private record Name(ByteBuffer first, ByteBuffer last, int rows) {
        static Name of(List<byte[]> keys) {
            return new Name(ByteBuffer.wrap(keys.get(0)), ByteBuffer.wrap(keys.get(keys.size() - 1)), keys.size());
        }
    }

    private static final class Kept {
        final Trail trail;
        final long writesBefore;
        final int[] zones;
        final long bytes;
        boolean followed = true;

        Kept(Trail trail, long writesBefore, int[] zones) {
            this.trail = trail;
            this.writesBefore = writesBefore;
            this.zones = zones;
            bytes = KEEPING_BYTES + trail.bytes() + (long) Integer.BYTES * zones.length;
        }
    }

    private final Map<Name, Kept> kept = new ConcurrentHashMap<>();

    /** How many writes had ended with each zone's last one. Null until there is room for trails. */
    private volatile @Nullable AtomicLongArray lastWrites;

    private final AtomicLong writes = new AtomicLong();
    private volatile long bytes;
    private long mostBytes;
    private int calls;

    long bytes() {
        return bytes;
    }

    /** The trail of these keys, if there is one that still holds. */
    @Nullable
    Trail find(List<byte[]> keys) {
        AtomicLongArray zones = lastWrites;
        Kept found = zones == null ? null : kept.get(Name.of(keys));
        if (zones == null || found == null) {
            return null;
        }
        for (int zone : found.zones) {
            if (zones.get(zone) > found.writesBefore) {
                return null;
            }
        }
        found.followed = true;
        return found.trail;
    }

    /** Has a trail laid, and keeps it if there is room. */
    Trail keep(List<byte[]> keys, Supplier<Trail> lay) {
        // Both before the tree is read: any write that ends from now on must count against it.
        boolean watched = lastWrites != null;
        long writesBefore = writes.get();
        Trail trail = lay.get();
        if (watched) {

            int[] zones = keys.stream().mapToInt(Trails::zoneOf).distinct().toArray();
            put(Name.of(keys), new Kept(trail, writesBefore, zones));
        }
        return trail;
    }

    private synchronized void put(Name name, Kept trail) {
        Kept old = kept.remove(name);
        long others = bytes - (old == null ? 0 : old.bytes);
        boolean fits = others + trail.bytes <= mostBytes;
        if (fits) {
            kept.put(name, trail);
        }
        bytes = fits ? others + trail.bytes : others;
    }

    /** For one thread at a time, once the tree has changed or been rolled back, and before the write returns. */
    void noteWrite(List<Write> batch) {
        long count = writes.incrementAndGet();
        AtomicLongArray zones = lastWrites;
        // It takes no heap, because a write that has run out of it must count too.
        for (int i = 0; zones != null && i < batch.size(); i++) {
            zones.set(zoneOf(batch.get(i).key()), count);
        }
    }

    /** Sets the most heap that it may grow to, and now and then forgets the trails that nobody follows. */
    synchronized void limit(long heapBytes) {
        mostBytes = heapBytes;
        if (lastWrites == null && heapBytes > 0) {
            lastWrites = new AtomicLongArray(ZONES);
        }
        if (++calls % CALLS_PER_SWEEP == 0) {
            kept.values().removeIf(trail -> !trail.followed);
            kept.values().forEach(trail -> trail.followed = false);
            bytes = kept.values().stream().mapToLong(trail -> trail.bytes).sum();
        }
    }

    private static int zoneOf(byte[] key) {
        int hash = 0;
        for (int i = 0; i < key.length - BYTES_WITHIN_ZONE; i++) {
            hash = 257 * hash + Byte.toUnsignedInt(key[i]);
        }
        return hash & (ZONES - 1);
    }
}
