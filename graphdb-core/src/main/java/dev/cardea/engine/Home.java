package dev.cardea.engine;

import com.google.common.base.Splitter;
import dev.cardea.StorageException;
import dev.cardea.store.StoreProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Describes where a store lies, in words that are the same at each opening and differ for a copy. */
final class Home {
    private Home() {}

    /** The file's identity tells a copy of the files at the same path, and the host a copy of the whole disk. */
    static String of(Path folder, StoreProvider provider) {
        String file = provider.constantFile()
                .map(name -> identityOf(folder.resolve(name)))
                .orElse("");
        return String.join(" ", host(), folder.toString(), file);
    }

    private static String identityOf(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.creationTime();
        } catch (IOException e) {
            throw new StorageException("Cannot read the attributes of " + file + ": " + e, e);
        }
    }

    private static String host() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            // The name has no address, and the message starts with it.
            return Splitter.on(':').splitToList(String.valueOf(e.getMessage())).get(0);
        }
    }
}
