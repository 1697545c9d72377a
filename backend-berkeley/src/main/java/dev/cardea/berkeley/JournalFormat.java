package dev.cardea.berkeley;

import dev.cardea.store.Write;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A batch in a journal file: its length, its checksum, and each write's key and value behind their lengths. */
final class JournalFormat {
    static final int HEADER_BYTES = 2 * Integer.BYTES;

    private static final int DELETE = -1;

    private JournalFormat() {}

    static byte[] encode(List<Write> batch) {
        int length = 0;
        for (Write write : batch) {
            byte[] value = write.value();
            length += 2 * Integer.BYTES + write.key().length + (value == null ? 0 : value.length);
        }
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + length).position(HEADER_BYTES);
        for (Write write : batch) {
            byte[] value = write.value();
            out.putInt(write.key().length).put(write.key()).putInt(value == null ? DELETE : value.length);
            if (value != null) {
                out.put(value);
            }
        }
        return out.putInt(0, length)
                .putInt(Integer.BYTES, checksum(out.array(), HEADER_BYTES))
                .array();
    }

    /** The next batch's bytes after its header, or null if what is left does not start with a whole batch. */
    static byte @Nullable [] read(DataInputStream in, long bytesLeft) throws IOException {
        int length = bytesLeft < HEADER_BYTES ? 0 : in.readInt();
        if (length <= 0 || length > bytesLeft - HEADER_BYTES) {
            return null;
        }
        int checksum = in.readInt();
        byte[] body = in.readNBytes(length);
        return checksum(body, 0) == checksum ? body : null;
    }

    static List<Write> decode(byte[] body) {
        List<Write> writes = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(body); in.hasRemaining(); ) {
            byte[] key = take(in, in.getInt());
            int length = in.getInt();
            writes.add(new Write(key, length == DELETE ? null : take(in, length)));
        }
        return writes;
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static int checksum(byte[] bytes, int from) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, from, bytes.length - from);
        return (int) checksum.getValue();
    }
}
