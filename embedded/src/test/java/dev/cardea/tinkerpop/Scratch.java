package dev.cardea.tinkerpop;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.cardea.CardeaFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.configuration2.Configuration;

/** A temporary folder for graphs, in memory where the system has a file system there, because the suites sync thousands of commits. */
final class Scratch implements AutoCloseable {
    private static final Path MEMORY = Path.of("/dev/shm");

    /** A container may have only 64 MB there, which the store takes for a full disk. */
    private static final long LEAST_ROOM_BYTES = 1L << 30;

    private final Path root;

    Scratch() {
        try {
            root = Files.isWritable(MEMORY) && MEMORY.toFile().getUsableSpace() > LEAST_ROOM_BYTES
                    ? Files.createTempDirectory(MEMORY, "cardea")
                    : Files.createTempDirectory("cardea");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The settings of a graph on BerkeleyDB. */
    Configuration graph(String name) {
        return CardeaFactory.configuration("berkeleyje:" + root.resolve(name));
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    @Override
    public void close() throws IOException {
        delete(root);
    }
}
