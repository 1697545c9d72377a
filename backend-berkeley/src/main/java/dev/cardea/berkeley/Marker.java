package dev.cardea.berkeley;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The contents of the file that marks a folder as ours: a line for people, then how much of JE's log and of the journal
 * is on disk, with a checksum. It is written after a sync and need not reach the disk, so it says too little at worst.
 */
record Marker(LogPosition log, JournalExtent journal) {
    static final String NAME = "cardea.store";

    private static final byte[] TITLE = "This folder holds a Cardea graph.\n".getBytes(US_ASCII);
    private static final int CHECKSUM_AT = TITLE.length + 5 * Long.BYTES;
    static final int SIZE = CHECKSUM_AT + Integer.BYTES;

    byte[] toBytes() {
        ByteBuffer contents = ByteBuffer.allocate(SIZE).put(TITLE);
        contents.putLong(log.file()).putLong(log.offset());
        contents.putLong(journal.first()).putLong(journal.last()).putLong(journal.end());
        return contents.putInt(checksum(contents)).array();
    }

    /** Empty if none was written, or not in full. */
    static Optional<Marker> parse(byte[] bytes) {
        ByteBuffer contents = ByteBuffer.wrap(bytes);
        if (contents.getInt(CHECKSUM_AT) != checksum(contents)) {
            return Optional.empty();
        }
        contents.position(TITLE.length);
        return Optional.of(new Marker(
                new LogPosition(contents.getLong(), contents.getLong()),
                new JournalExtent(contents.getLong(), contents.getLong(), contents.getLong())));
    }

    private static int checksum(ByteBuffer contents) {
        CRC32 checksum = new CRC32();
        checksum.update(contents.slice(0, CHECKSUM_AT));
        return (int) checksum.getValue();
    }
}
