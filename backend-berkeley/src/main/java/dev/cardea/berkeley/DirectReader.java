package dev.cardea.berkeley;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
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
 * Reads rows from the files of JE's log, at the places that the {@link Atlas} gives, on any thread. It only ever
 * declines: whatever is wrong with a file is for JE to find and report.
 */
final class DirectReader implements Closeable {
    private static final int MOST_FILES = 256;

    /** Copying so many bytes costs less than another call to the system. */
    private static final int MOST_GAP_BYTES = 2 << 10;

    private static final int MOST_READ_BYTES = 64 << 10;

    private final Path folder;
    private final EnvironmentImpl environment;
    private final Atlas atlas;
    private volatile Map<Long, FileChannel> files = Map.of();

    DirectReader(Environment environment, Atlas atlas) {
        this.folder = environment.getHome().toPath();
        this.environment = DbInternal.getNonNullEnvImpl(environment);
        this.atlas = atlas;
    }

    /** Fills in as many as it can of the rows that are not yet found. Neighbours in a file come in one read. */
    void find(List<byte[]> keys, @Nullable Write[] found) {
        // An interrupt closes the file for everybody, until the next refresh.
        if (atlas.isBlank() || !environment.isValid() || Thread.currentThread().isInterrupted()) {
            return;
        }
        long[] places = new long[found.length];
        for (int i = 0; i < places.length; i++) {
            places[i] =
                    found[i] != null ? Place.NONE : atlas.sheetOf(keys.get(i)).find(Sheet.hash(keys.get(i)));
        }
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
            byte[] bytes = new byte[limit - start];
            int end = read(Place.file(places[first]), start, bytes);
            for (int i = first; i <= last; i++) {
                byte[] value =
                        LogEntries.valueOf(keys.get(i), bytes, Place.offset(places[i]) - start, end, environment);
                found[i] = value == null ? null : new Write(keys.get(i), value);
            }
        }
    }

    private static boolean isNear(long first, int limit, long next) {
        return next != Place.NONE
                && Place.file(next) == Place.file(first)
                && Place.offset(next) > Place.offset(first)
                && Place.offset(next) <= limit + MOST_GAP_BYTES
                && Place.limit(next) - Place.offset(first) <= MOST_READ_BYTES;
    }

    private int read(long number, int offset, byte[] bytes) {
        FileChannel file = files.get(number);
        try {
            return file == null ? 0 : file.read(ByteBuffer.wrap(bytes), offset);
        } catch (IOException e) {
            return 0;
        }
    }

    /** Opens the newest files, and lets go of those that the cleaner has deleted, which until then take disk space. */
    synchronized void refresh() throws IOException {
        if (atlas.isBlank()) {
            return;
        }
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
