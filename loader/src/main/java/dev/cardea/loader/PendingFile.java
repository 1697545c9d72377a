package dev.cardea.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cardea.CardeaException;
import dev.cardea.loader.records.FileFormat;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;

/** A file that is written under another name and takes its place only when it is whole. */
final class PendingFile implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path target;
    private final Path partial;
    private final OutputStream bytes;
    private final Writer text;

    PendingFile(Path target) throws IOException {
        this.target = target;
        Path folder = requireNonNull(target.toAbsolutePath().getParent());
        if (Files.isDirectory(target) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new CardeaException("Cannot write " + target + ": "
                    + (Files.isDirectory(target) ? "it is a folder" : folder + " is not a folder that can be written"));
        }
        this.partial = folder.resolve(
                "." + target.getFileName() + "." + ProcessHandle.current().pid() + ".partial");
        OutputStream file = Files.newOutputStream(partial);
        this.bytes = new BufferedOutputStream(
                FileFormat.isGzipped(target) ? new GZIPOutputStream(file, BUFFER_BYTES) : file, BUFFER_BYTES);
        this.text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8.newEncoder()));
    }

    Path target() {
        return target;
    }

    OutputStream bytes() {
        return bytes;
    }

    /** The file as UTF-8. Half a surrogate pair is an error, not a question mark. */
    Writer text() {
        return text;
    }

    /** Ends the writing, so that little can go wrong in {@link #publish()}. */
    void finish() throws IOException {
        text.close();
        try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
            written.force(true);
        }
    }

    void publish() throws IOException {
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Removes the file unless it has been published. */
    @Override
    public void close() throws IOException {
        try {
            bytes.close();
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
