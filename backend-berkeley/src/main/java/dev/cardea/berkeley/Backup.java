package dev.cardea.berkeley;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Lists;
import com.sleepycat.je.Environment;
import com.sleepycat.je.util.DbBackup;
import dev.cardea.StorageException;
import dev.cardea.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Copies the files that make up one moment of a running store. Opening the copy recovers it, as after a crash. */
final class Backup {
    private final Path source;
    private final Path target;
    private final DbBackup log;
    private final List<Path> created = new ArrayList<>();
    private JournalExtent journal = JournalExtent.NONE;
    private boolean started;

    private Backup(Environment environment, Path target) {
        this.source = environment.getHome().toPath();
        this.target = target;
        this.log = new DbBackup(environment);
    }

    static void copy(Environment environment, BufferedTable table, Path target) throws IOException {
        Files.createDirectories(target);
        if (!DataFolder.list(target).isEmpty()) {
            throw new StorageException("A backup needs an empty folder, and " + target + " is not empty");
        }
        new Backup(environment, target).run(table);
    }

    /** The marker goes last, so an unfinished copy is never taken for a store. */
    private void run(BufferedTable table) throws IOException {
        try {
            table.whileNoneFlushes(this::begin);
            List<String> files = List.of(log.getLogFilesInBackupSet());
            for (String name : files) {
                copy(name);
            }
            Disk.syncListing(target);
            byte[] marker = new Marker(LogPosition.endOfFiles(target, files), journal).toBytes();
            created.add(Files.createFile(target.resolve(Marker.NAME)));
            Files.write(target.resolve(Marker.NAME), marker, WRITE, SYNC);
            Disk.syncListing(target);
            Disk.syncListing(Objects.requireNonNull(target.getParent()));
        } catch (IOException e) {
            for (Path file : Lists.reverse(created)) {
                Files.delete(file);
            }
            throw e;
        } finally {
            if (started) {
                log.endBackup();
            }
        }
    }

    /** Fixes the state of JE's log, and copies the journal that goes with it. */
    private void begin(JournalExtent extent) throws IOException {
        log.startBackup();
        started = true;
        journal = extent;
        for (long file = extent.first(); file <= extent.last(); file++) {
            copy(Journal.nameOf(file));
        }
    }

    private void copy(String name) throws IOException {
        Path copy = Files.copy(source.resolve(name), target.resolve(name));
        created.add(copy);
        Disk.syncContents(copy);
    }
}
