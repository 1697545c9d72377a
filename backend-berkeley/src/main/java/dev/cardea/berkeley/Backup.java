package dev.cardea.berkeley;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Lists;
import com.sleepycat.je.Environment;
import com.sleepycat.je.util.DbBackup;
import dev.cardea.StorageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Copies the log files that make up one moment of a running store. Opening the copy recovers it, as after a crash. */
final class Backup {

    private Backup() {}

    /** The marker goes last, so an unfinished copy is never taken for a store. */
    static void copy(Environment environment, Path target) throws IOException {
        Files.createDirectories(target);
        if (!DataFolder.list(target).isEmpty()) {
            throw new StorageException("A backup needs an empty folder, and " + target + " is not empty");
        }
        DbBackup backup = new DbBackup(environment);
        backup.startBackup();
        List<Path> created = new ArrayList<>();
        try {
            for (String name : backup.getLogFilesInBackupSet()) {
                Path copy = Files.copy(environment.getHome().toPath().resolve(name), target.resolve(name));
                created.add(copy);
                try (FileChannel file = FileChannel.open(copy, WRITE)) {
                    file.force(true);
                }
            }
            DataFolder.syncListing(target);
            LogPosition end = LogPosition.endOfFiles(target, List.of(backup.getLogFilesInBackupSet()));
            try (FileChannel marker = FileChannel.open(target.resolve(Marker.NAME), CREATE_NEW, WRITE)) {
                created.add(target.resolve(Marker.NAME));
                Marker.write(marker, end);
                marker.force(true);
            }
            DataFolder.syncListing(target);
            DataFolder.syncListing(Objects.requireNonNull(target.getParent()));
        } catch (IOException e) {
            for (Path file : Lists.reverse(created)) {
                Files.delete(file);
            }
            throw e;
        } finally {
            backup.endBackup();
        }
    }
}
