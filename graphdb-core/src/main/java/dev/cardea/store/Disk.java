package dev.cardea.store;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Makes files survive a power cut. An interrupt fails the call. */
public final class Disk {
    private Disk() {}

    public static void syncContents(Path file) throws IOException {
        try (FileChannel contents = FileChannel.open(file, WRITE)) {
            contents.force(true);
        }
    }

    /** Makes the names in a folder durable. Windows cannot, and does not need to. */
    public static void syncListing(Path folder) throws IOException {
        if (File.separatorChar == '/') {
            try (FileChannel listing = FileChannel.open(folder, READ)) {
                listing.force(true);
            }
        }
    }
}
