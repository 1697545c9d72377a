package dev.cardea.bulk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.cardea.CardeaException;
import dev.cardea.StorageException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A file that is made when first written, and that the system removes when it is closed or the process dies. */
final class ScratchFile implements AutoCloseable {
    private final Path folder;
    private @Nullable FileChannel channel;
    private long size;

    ScratchFile(Path folder) {
        this.folder = folder;
    }

    long size() {
        return size;
    }

    void append(byte[] bytes, int length) {
        try {
            if (channel == null) {
                Path path = folder.resolve("import-" + UUID.randomUUID() + ".tmp");
                channel = FileChannel.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
            }
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length); rest.hasRemaining(); ) {
                size += channel.write(rest, size);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void read(long position, byte[] target, int offset, int length) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(target, offset, length); rest.hasRemaining(); ) {
                if (requireNonNull(channel).read(rest, position + rest.position() - offset) < 0) {
                    throw new EOFException("It has been cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    ByteBuffer map(long position, int length) {
        try {
            return requireNonNull(channel).map(FileChannel.MapMode.READ_WRITE, position, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private CardeaException failure(IOException cause) {
        return cause instanceof ClosedByInterruptException
                ? new CardeaException("The import was interrupted", cause)
                : new StorageException(
                        "The import cannot use a temporary file in " + folder + ": " + cause.getMessage(), cause);
    }
}
