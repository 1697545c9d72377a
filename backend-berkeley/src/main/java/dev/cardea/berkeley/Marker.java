package dev.cardea.berkeley;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The contents of the file that marks a folder as ours: a line for people, then how far the log was synced, with a
 * checksum. That position is written after the sync and need not reach the disk, so it is at worst too early.
 */
final class Marker {
    static final String NAME = "cardea.store";

    private static final byte[] TITLE = "This folder holds a Cardea graph.\n".getBytes(US_ASCII);
    private static final int POSITION_AT = TITLE.length;
    private static final int CHECKSUM_AT = POSITION_AT + 2 * Long.BYTES;
    private static final int SIZE = CHECKSUM_AT + Integer.BYTES;

    private Marker() {}

    static void write(FileChannel file, LogPosition synced) throws IOException {
        ByteBuffer contents = ByteBuffer.allocate(SIZE).put(TITLE);
        contents.putLong(synced.file()).putLong(synced.offset());
        contents.putInt(checksum(contents)).flip();
        while (contents.hasRemaining()) {
            file.write(contents, contents.position());
        }
    }

    /** Empty if no position was written, or not in full. */
    static Optional<LogPosition> read(FileChannel file) throws IOException {
        ByteBuffer contents = ByteBuffer.allocate(SIZE);
        if (file.read(contents, 0) < SIZE || contents.getInt(CHECKSUM_AT) != checksum(contents)) {
            return Optional.empty();
        }
        return Optional.of(new LogPosition(contents.getLong(POSITION_AT), contents.getLong(POSITION_AT + Long.BYTES)));
    }

    private static int checksum(ByteBuffer contents) {
        CRC32 checksum = new CRC32();
        checksum.update(contents.slice(0, CHECKSUM_AT));
        return (int) checksum.getValue();
    }
}
