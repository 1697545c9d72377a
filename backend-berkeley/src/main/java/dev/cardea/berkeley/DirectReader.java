package dev.cardea.berkeley;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sleepycat.je.Environment;
import dev.cardea.store.Write;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows from the files of JE's log, at their {@link Place}s, on any thread. It only ever
 * declines: whatever is wrong with a file is for JE to find and report.
 */
final class DirectReader {
    /** Copying so many bytes costs less than another call to the system. */
    private static final int MOST_GAP_BYTES = 2 << 10;

    private static final int MOST_READ_BYTES = 64 << 10;

    /** Fresh memory for each long read would cost more than the read. */
    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[MOST_READ_BYTES]);

    private final Environment environment;
    private final Atlas atlas;
    private final LogFiles files;

    DirectReader(Environment environment, Atlas atlas, LogFiles files) {
        this.environment = environment;
        this.atlas = atlas;
        this.files = files;
    }

    /** Fills in as many as it can of the rows that are not yet found, from the atlas's places. */
    void find(List<byte[]> keys, @Nullable Write[] found) {
        if (!atlas.isBlank() && mayRead()) {
            long[] places = new long[found.length];
            atlas.suggest(keys, found, places);
            // One row in thousands has a neighbour with a like hash, and would send its whole batch to JE's threads.
            if (!read(keys, places, found)) {
                atlas.suggest(keys, found, places);
                read(keys, places, found);
            }
        }
    }

    /** As {@link #find}, along a trail, which may have been laid for other keys between the same first and last. */
    void follow(Trail trail, List<byte[]> keys, @Nullable Write[] found) {
        if (mayRead()) {
            long[] places = new long[found.length];
            for (int i = 0; i < found.length; i++) {
                Write known = trail.known(i);
                if (found[i] == null && known != null && Arrays.equals(known.key(), keys.get(i))) {
                    found[i] = known;
                }
                places[i] = found[i] == null ? trail.place(i) : Place.NONE;
            }
            read(keys, places, found);
        }
    }

    /** An interrupt closes the file for everybody, until it is next released. */
    private boolean mayRead() {
        return environment.isValid() && !Thread.currentThread().isInterrupted();
    }

    /** Neighbours in a file come in one read. Returns whether each place had its row. */
    @CanIgnoreReturnValue
    private boolean read(List<byte[]> keys, long[] places, @Nullable Write[] found) {
        boolean all = true;
        for (int first = 0, last = 0; first < places.length; first = last + 1) {
            last = first;
            if (places[first] == Place.NONE) {
                continue;
            }
            int start = Place.offset(places[first]);
            int limit = Place.limit(places[first]);
            while (last + 1 < places.length && isNear(places[first], limit, places[last + 1])) {
                limit = Math.max(limit, Place.limit(places[++last]));
            }
            byte[] bytes = first == last ? new byte[limit - start] : BUFFER.get();
            int end = files.read(Place.file(places[first]), start, ByteBuffer.wrap(bytes, 0, limit - start));
            for (int i = first; i <= last; i++) {
                byte[] value = LogEntries.valueOf(keys.get(i), bytes, Place.offset(places[i]) - start, end);
                found[i] = value == null ? null : new Write(keys.get(i), value);
                all &= value != null;
            }
        }
        return all;
    }

    private static boolean isNear(long first, int limit, long next) {
        return next != Place.NONE
                && Place.file(next) == Place.file(first)
                && Place.offset(next) > Place.offset(first)
                && Place.offset(next) <= limit + MOST_GAP_BYTES
                && Place.limit(next) - Place.offset(first) <= MOST_READ_BYTES;
    }
}
