package dev.cardea.berkeley;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cardea.StorageException;
import dev.cardea.store.Disk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A folder that is ours and that this process has locked. */
final class DataFolder implements AutoCloseable {
    /** Closing any handle on a file drops the process's lock on it, so a second opener must not even open the marker. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    /** What a folder may hold and still be empty to us: search indexes, and what a fresh file system comes with. */
    private static final Set<String> TOLERATED = Set.of("search", "lost+found");

    private final Path path;
    /** Not a channel, which an interrupt would close. */
    private final RandomAccessFile marker;

    private @Nullable Marker recorded;

    private DataFolder(Path path, RandomAccessFile marker) {
        this.path = path;
        this.marker = marker;
    }

    /** Creates the folder if it is missing. A refusal changes nothing. */
    static DataFolder claim(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            if (Files.exists(given)) {
                throw new StorageException(given + " is a file, not a data folder");
            }
            Files.createDirectories(given);
            Disk.syncListing(Objects.requireNonNull(given.getParent()));
        }
        Path path = given.toRealPath();
        requireOurs(given, list(path));
        if (!HELD.add(path)) {
            throw new StorageException(given + " is in use: this program already has the graph open");
        }
        DataFolder folder;
        try {
            // Tells a lack of permission apart, which the older kind of file does not.
            Files.write(path.resolve(Marker.NAME), new byte[0], CREATE, WRITE);
            folder = new DataFolder(
                    path, new RandomAccessFile(path.resolve(Marker.NAME).toFile(), "rw"));
        } catch (IOException | RuntimeException e) {
            HELD.remove(path);
            throw e;
        }
        try {
            // Locking past the contents leaves them readable where locks are mandatory.
            if (folder.marker.getChannel().tryLock(Integer.MAX_VALUE, 1, false) == null) {
                throw new StorageException(given + " is in use by another process");
            }
            folder.requireSyncedLog();
            return folder;
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** The names in a folder, sorted. */
    static NavigableSet<String> list(Path folder) throws IOException {
        NavigableSet<String> names = new TreeSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                names.add(entry.getFileName().toString());
            }
        }
        return names;
    }

    Path path() {
        return path;
    }

    /** Notes that the log's contents are on disk up to here, and sees to it that its files' names are. */
    synchronized void recordSync(LogPosition synced) throws IOException {
        if (recorded == null || recorded.log().file() != synced.file()) {
            Disk.syncListing(path);
        }
        if (recorded == null || recorded.log().isBefore(synced)) {
            record(new Marker(synced, recordedJournal()));
        }
    }

    /** Notes how much of the journal is on disk, after a first {@link #recordSync}. An interrupt does not harm it. */
    synchronized void recordJournal(JournalExtent synced) throws IOException {
        record(new Marker(Objects.requireNonNull(recorded).log(), synced));
    }

    synchronized JournalExtent recordedJournal() {
        return recorded == null ? JournalExtent.NONE : recorded.journal();
    }

    void syncMarker() throws IOException {
        marker.getFD().sync();
    }

    private void record(Marker next) throws IOException {
        marker.seek(0);
        marker.write(next.toBytes());
        recorded = next;
    }

    /** JE creates its text log even when it has nothing to say. */
    void removeEmptyTextLog() throws IOException {
        Path textLog = path.resolve("je.info.0");
        if (Files.exists(textLog) && Files.size(textLog) == 0) {
            Files.delete(textLog);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            marker.close();
        } finally {
            HELD.remove(path);
        }
    }

    private static void requireOurs(Path folder, NavigableSet<String> names) {
        if (names.contains(Marker.NAME)) {
            if (names.contains("je.properties")) {
                throw new StorageException(folder + " holds a je.properties, which would override Cardea's settings:"
                        + " move its lines to " + BerkeleyStoreProvider.EXT + ".*");
            }
            return;
        }
        names.removeAll(TOLERATED);
        if (names.stream().anyMatch(name -> name.endsWith(LogPosition.SUFFIX))) {
            throw new StorageException(folder + " holds the BerkeleyDB files of another program, such as JanusGraph:"
                    + " export the graph there with g.io(\"graph.json\").write().iterate() and import that file into"
                    + " a new folder");
        }
        if (!names.isEmpty()) {
            throw new StorageException(
                    folder + " is not a Cardea data folder and is not empty: it holds '" + names.first() + "'");
        }
    }

    /**
     * JE takes a bad entry in its last file for a write that a crash cut short, and silently drops it and all that
     * follows. That is right only for what was never synced, so the rest is checked before JE sees it.
     */
    private void requireSyncedLog() throws IOException {
        byte[] contents = new byte[Marker.SIZE];
        marker.readFully(contents, 0, (int) Math.min(contents.length, marker.length()));
        recorded = Marker.parse(contents).orElse(null);
        if (recorded == null) {
            // The marker must outlive a power cut that any log file does.
            Disk.syncListing(path);
            return;
        }
        LogPosition synced = recorded.log();
        String name = synced.fileName();
        if (Files.exists(path.resolve(name))) {
            if (!synced.isIntactIn(path)) {
                throw Failures.damage(path, name + " is cut short or fails its checksums", null);
            }
        } else if (list(path).tailSet(name).stream().noneMatch(later -> later.endsWith(LogPosition.SUFFIX))) {
            throw Failures.damage(path, name + " is missing", null);
        }
    }
}
