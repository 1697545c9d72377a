package dev.cardea.loader.records;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file to import, which can be read many times.
 *
 * @param meter hears how many bytes each read takes from the disk
 */
public record InputFile(Path path, LongConsumer meter) {
    private static final int BUFFER_BYTES = 1 << 16;

    public long size() {
        return path.toFile().length();
    }

    /** The same file, for a look that does not count as progress. */
    public InputFile unmetered() {
        return new InputFile(path, bytes -> {});
    }

    /** The content, unzipped if need be. */
    public InputStream open() throws IOException {
        InputStream metered = new Metered(Files.newInputStream(path), meter);
        try {
            return FileFormat.isGzipped(path)
                    ? new GZIPInputStream(metered, BUFFER_BYTES)
                    : new BufferedInputStream(metered, BUFFER_BYTES);
        } catch (IOException notGzip) {
            metered.close();
            throw notGzip;
        }
    }

    /** Says why reading failed, in a user's words. */
    public static String explain(IOException failure) {
        if (failure instanceof EOFException) {
            return "the file is cut off";
        }
        if (failure instanceof ZipException) {
            return "the gzip data is damaged (" + failure.getMessage() + ")";
        }
        return failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage());
    }

    private static final class Metered extends FilterInputStream {
        private final LongConsumer meter;

        Metered(InputStream in, LongConsumer meter) {
            super(in);
            this.meter = meter;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            meter.accept(Math.max(count, 0));
            return count;
        }
    }
}
