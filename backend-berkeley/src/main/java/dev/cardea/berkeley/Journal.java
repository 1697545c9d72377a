package dev.cardea.berkeley;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.store.Disk;
import dev.cardea.store.Write;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Batches as they were written, in numbered files beside JE's log. A batch is on disk once it has been appended.
 *
 * <p>Syncing a file that has grown also syncs its size, which doubles the wait, and JE's log always grows. These files
 * grow seldom, by a stretch of zeros that small batches then overwrite. An interrupt does not harm {@link #tryAppend};
 * the other methods need a thread that holds interrupts back.
 */
final class Journal implements Closeable {
    private static final String PREFIX = "journal-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "[1-9]\\d{0,17}");
    private static final int PADDING_BYTES = 256 << 10;

    private final DataFolder folder;
    private JournalExtent extent = JournalExtent.NONE;
    /** The last file, unless that takes no more. */
    private @Nullable RandomAccessFile open;

    private long paddedTo;

    Journal(DataFolder folder) {
        this.folder = folder;
    }

    static String nameOf(long file) {
        return PREFIX + file;
    }

    /** Hands over the batches, oldest first, and drops one that a crash cut short. Call it once, before all else. */
    synchronized void replay(Consumer<List<Write>> batches) throws IOException {
        JournalExtent vouched = folder.recordedJournal();
        LongSummaryStatistics files =
                files().filter(file -> file >= vouched.first()).summaryStatistics();
        extent = new JournalExtent(vouched.first(), vouched.first() - 1, 0);
        if (!vouched.isEmpty()) {
            files.accept(vouched.first());
            files.accept(vouched.last());
        }
        for (long file = files.getMin(); file <= files.getMax(); file++) {
            if (!Files.exists(pathOf(file))) {
                throw Failures.damage(folder.path(), nameOf(file) + " is missing", null);
            }
            long end = replay(pathOf(file), batches);
            long due = file < files.getMax() ? Files.size(pathOf(file)) : file == vouched.last() ? vouched.end() : 0;
            if (end < due) {
                throw Failures.damage(folder.path(), nameOf(file) + " is cut short or fails its checksums", null);
            }
            extent = new JournalExtent(files.getMin(), file, end);
        }
        if (!extent.isEmpty()) {
            open = openFile(extent.last());
            endFile();
        }
        // A process may have died between disowning files and syncing the marker.
        if (files().anyMatch(file -> file < vouched.first())) {
            folder.syncMarker();
            deleteDisowned();
        }
    }

    /** Returns where the whole batches end. */
    private static long replay(Path file, Consumer<List<Write>> batches) throws IOException {
        long size = Files.size(file);
        long end = 0;
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (byte[] body = JournalFormat.read(in, size); body != null; body = JournalFormat.read(in, size - end)) {
                end += JournalFormat.HEADER_BYTES + body.length;
                batches.accept(JournalFormat.decode(body));
            }
        }
        return end;
    }

    /** Begins a file unless one is open. */
    synchronized void beginFile() throws IOException {
        if (open == null) {
            long file = extent.last() + 1;
            Files.write(pathOf(file), new byte[0]);
            Disk.syncListing(folder.path());
            open = openFile(file);
            extent = new JournalExtent(extent.first(), file, 0);
            paddedTo = 0;
        }
    }

    /** Stores a batch that is not empty, or returns false if no file is open. */
    synchronized boolean tryAppend(List<Write> batch) throws IOException {
        if (open == null) {
            return false;
        }
        byte[] bytes = JournalFormat.encode(batch);
        long end = extent.end() + bytes.length;
        if (end > paddedTo && bytes.length < PADDING_BYTES / 8) {
            bytes = Arrays.copyOf(bytes, PADDING_BYTES);
            paddedTo = extent.end() + PADDING_BYTES;
        }
        open.seek(extent.end());
        open.write(bytes);
        extent = new JournalExtent(extent.first(), extent.last(), end);
        folder.recordJournal(extent);
        return true;
    }

    /** Lets the last file take no more, and returns its number. Only the newest file may hold more than whole batches. */
    @CanIgnoreReturnValue
    synchronized long endFile() throws IOException {
        if (open != null) {
            open.setLength(extent.end());
            open.getFD().sync();
            close();
        }
        return extent.last();
    }

    /** Deletes ended files, once JE's log has their rows on disk. */
    void deleteThrough(long last) throws IOException {
        long first = extent().first();
        try {
            synchronized (this) {
                startAt(last + 1);
                folder.recordJournal(extent);
            }
            folder.syncMarker();
        } catch (IOException e) {
            // The files may yet be replayed, so no later batch may pass them by.
            startAt(first);
            throw e;
        }
        deleteDisowned();
    }

    private synchronized void startAt(long first) {
        extent = new JournalExtent(first, extent.last(), extent.end());
    }

    /** Once the marker that disowns them is on disk, files are neither missed nor, should they come back, replayed. */
    private void deleteDisowned() throws IOException {
        long first = extent().first();
        for (long file : files().filter(file -> file < first).toArray()) {
            Files.delete(pathOf(file));
        }
    }

    synchronized JournalExtent extent() {
        return extent;
    }

    @Override
    public synchronized void close() throws IOException {
        try (RandomAccessFile unused = open) {
            open = null;
        }
    }

    /** Each write to it returns once its bytes are on disk. */
    private RandomAccessFile openFile(long file) throws IOException {
        return new RandomAccessFile(pathOf(file).toFile(), "rwd");
    }

    private Path pathOf(long file) {
        return folder.path().resolve(nameOf(file));
    }

    private LongStream files() throws IOException {
        return DataFolder.list(folder.path()).stream()
                .filter(NAME.asMatchPredicate())
                .mapToLong(name -> Long.parseLong(name.substring(PREFIX.length())));
    }
}
