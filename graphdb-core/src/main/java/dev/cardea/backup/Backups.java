package dev.cardea.backup;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import dev.cardea.ConfigurationException;
import dev.cardea.StorageException;
import dev.cardea.config.Settings;
import dev.cardea.engine.Engine;
import dev.cardea.engine.Origin;
import dev.cardea.engine.Stores;
import dev.cardea.store.Disk;
import dev.cardea.store.Store;
import dev.cardea.store.StoreProvider;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes, verifies and restores backups. */
public final class Backups {
    /** No graph lies there, so a restored one becomes a new incarnation wherever it is opened. */
    private static final String NO_HOME = "";

    private Backups() {}

    public static void write(Engine engine, Path folder) {
        engine.requireOpen();
        engine.store().backup(folder);
        try {
            claim(folder, Manifest.of(content(folder)));
        } catch (IOException e) {
            throw new StorageException("Could not back up to " + folder + ": " + e, e);
        }
    }

    public static boolean isBackup(Path folder) {
        return Files.exists(folder.resolve(Manifest.NAME));
    }

    /** Throws unless every file of a backup is as it was written. */
    public static void verify(Path backup) {
        try {
            Manifest manifest = Manifest.read(backup);
            manifest.requirePresent(backup);
            manifest.requireIntact(backup, backup);
        } catch (IOException e) {
            throw new StorageException("Could not read the backup in " + backup + ": " + e, e);
        }
    }

    /** Throws if the settings name a backup as the data folder. */
    public static void refuseAsGraph(Settings settings) {
        Path folder = settings.find(StoreProvider.DIRECTORY).orElse(null);
        if (folder != null && isBackup(folder)) {
            throw new ConfigurationException(
                    folder
                            + " holds a backup, or a restore that did not finish; restore the backup to a new folder with 'cardea restore'");
        }
    }

    /** Fills the data folder that the settings name. A failure leaves it as it was. */
    public static void restore(Path backup, Settings settings) {
        StoreProvider provider = Stores.provider(settings);
        if (!provider.persistent()) {
            throw new ConfigurationException("A backup cannot be restored to a graph that lives in memory");
        }
        Path folder = settings.get(StoreProvider.DIRECTORY).toAbsolutePath().normalize();
        try {
            Manifest manifest = Manifest.read(backup);
            manifest.requirePresent(backup);
            boolean existed = Files.exists(folder);
            if (existed && !(Files.isDirectory(folder) && content(folder).isEmpty())) {
                throw new ConfigurationException(
                        "A restore overwrites nothing, and " + folder + " is not an empty folder");
            }
            Files.createDirectories(folder);
            Disk.syncListing(requireNonNull(folder.getParent()));
            claim(folder, manifest);
            try {
                copy(manifest, backup, folder);
                try (Store store = provider.open(settings, 0)) {
                    Origin unused = Origin.of(store, NO_HOME);
                }
            } catch (IOException | RuntimeException e) {
                discard(folder, existed);
                throw e;
            }
            Files.delete(folder.resolve(Manifest.NAME));
            Disk.syncListing(folder);
        } catch (IOException e) {
            throw new StorageException("Could not restore to " + folder + ": " + e, e);
        }
    }

    private static void claim(Path folder, Manifest manifest) throws IOException {
        Files.write(folder.resolve(Manifest.NAME), manifest.toBytes(), CREATE_NEW, WRITE, SYNC);
        Disk.syncListing(folder);
    }

    private static void copy(Manifest manifest, Path backup, Path folder) throws IOException {
        for (String name : manifest.checksums().keySet()) {
            // From a stream, so that the copy of a read-only file can be written to.
            try (InputStream content = Files.newInputStream(backup.resolve(name))) {
                Files.copy(content, folder.resolve(name));
            }
            Disk.syncContents(folder.resolve(name));
        }
        manifest.requireIntact(backup, folder);
    }

    /** The manifest goes last, so that what is left never opens. */
    private static void discard(Path folder, boolean existed) throws IOException {
        for (Path file : content(folder)) {
            if (!file.endsWith(Manifest.NAME)) {
                Files.delete(file);
            }
        }
        Files.delete(folder.resolve(Manifest.NAME));
        if (!existed) {
            Files.delete(folder);
        }
    }

    /** Without what a fresh file system comes with. */
    private static List<Path> content(Path folder) throws IOException {
        return MoreFiles.listFiles(folder).stream()
                .filter(file -> !file.endsWith("lost+found"))
                .toList();
    }
}
