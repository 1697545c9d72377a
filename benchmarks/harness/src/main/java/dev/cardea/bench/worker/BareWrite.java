package dev.cardea.bench.worker;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cardea.bench.engine.Operation;
import dev.cardea.bench.workload.Arguments;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The least that a durable commit can cost: a few bytes synced over others, so that no file grows. */
final class BareWrite implements Operation, Closeable {
    private static final int BYTES = 256;

    private final FileChannel file;

    BareWrite(Path folder) throws IOException {
        file = FileChannel.open(Files.createTempFile(folder, "bare", null), WRITE, DSYNC, DELETE_ON_CLOSE);
    }

    @Override
    public List<?> run(Arguments arguments) {
        try {
            return List.of(file.write(ByteBuffer.allocate(BYTES).putLong(0, arguments.sequence()), 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
