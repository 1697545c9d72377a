package dev.cardea.berkeley;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.Environment;
import com.sleepycat.je.dbi.EnvironmentImpl;
import dev.cardea.store.Write;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows from the files of JE's log, at their {@link Place}s, on any thread. It only ever
 * declines: whatever is wrong with a file is for JE to find and report.
 */
final class DirectReader implements Closeable {
    private static final int MOST_FILES = 256;

    /** Copying so many bytes costs less than another call to the system. */
    private static final int MOST_GAP_BYTES = 2 << 10;

    private static final int MOST_READ_BYTES = 64 << 10;

    /** Fresh memory for each long read would cost more than the read. */
    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[MOST_READ_BYTES]);

    private final Path folder;
    private final EnvironmentImpl environment;
    private final Atlas atlas;
    private volatile Map<Long, FileChannel> files = Map.of();

    /** Whether {@link #findAt} has run since the last {@link #refresh()}. */
    private volatile boolean wanted;

    DirectReader(Environment environment, Atlas atlas) {
        this.folder = environment.getHome().toPath();
        this.environment = DbInternal.getNonNullEnvImpl(environment);
        this.atlas = atlas;
    }

    /** Fills in as many as it can of the rows that are not yet found, from the atlas's places. */
    void find(List<byte[]> keys, @Nullable Write[] found) {
        // An interrupt closes the file for everybody, until the next refresh.
        if (!atlas.isBlank() && environment.isValid() && !Thread.currentThread().isInterrupted()) {
            long[] places = new long[found.length];
            atlas.suggest(keys, found, places);
            // One row in thousands has a neighbour with a like hash, and would send its whole batch to JE's threads.
            if (!read(keys, places, found)) {
                atlas.suggest(keys, found, places);
                read(keys, places, found);
            }
        }
    }

    /** As {@link #find}, from places that the tree has just given. */
    void findAt(long[] places, List<byte[]> keys, @Nullable Write[] found) throws IOException {
        wanted = true;
        if (files.isEmpty()) {
            openFiles();
        }
        read(keys, places, found);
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
            int end = read(Place.file(places[first]), start, ByteBuffer.wrap(bytes, 0, limit - start));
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

    private int read(long number, int offset, ByteBuffer into) {
        FileChannel file = files.get(number);
        try {
            return file == null ? 0 : file.read(into, offset);
        } catch (IOException e) {
            return 0;
        }
    }

    /** Opens the newest files, and lets go of those that the cleaner has deleted, which until then take disk space. */
    synchronized void refresh() throws IOException {
        if (wanted || !atlas.isBlank()) {
            wanted = false;
            openFiles();
        } else {
            keepOnly(Map.of());
        }
    }

    private synchronized void openFiles() throws IOException {
        Map<Long, FileChannel> next = new HashMap<>();
        try {
            for (long number : Iterables.limit(
                    Lists.reverse(Arrays.asList(environment.getFileManager().getAllFileNumbers())), MOST_FILES)) {
                FileChannel file = files.get(number);
                try {
                    next.put(
                            number,
                            file != null && file.isOpen()
                                    ? file
                                    : FileChannel.open(folder.resolve(new LogPosition(number, 0).fileName())));
                } catch (NoSuchFileException justDeleted) {
                    // Nothing is left to read there.
                }
            }
        } finally {
            keepOnly(next);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        keepOnly(Map.of());
    }

    private void keepOnly(Map<Long, FileChannel> next) throws IOException {
        Map<Long, FileChannel> old = files;
        files = next;
        for (long number : Sets.difference(old.keySet(), next.keySet())) {
            requireNonNull(old.get(number)).close();
        }
    }
}
