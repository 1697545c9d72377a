package dev.cardea.berkeley;

import com.google.common.primitives.Longs;
import com.sleepycat.je.Environment;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Batches as they were written, a few large rows each, in a table of their own whose keys count up. */
final class Journal implements AutoCloseable {
    /** JE's buffers take a row of this size without growing. */
    private static final int ROW_BYTES = 256 << 10;

    private static final int ROWS_PER_PAGE = 1000;
    private static final int DELETE = -1;

    private final Table table;
    private long next;

    Journal(Environment environment) {
        table = new Table(environment, "journal");
    }

    /** Hands over what the journal holds, oldest first. Call it once, before anything is appended. */
    void replay(Consumer<List<Write>> part) {
        Page page;
        do {
            page = table.scan(Longs.toByteArray(next), Longs.toByteArray(Long.MAX_VALUE), false, ROWS_PER_PAGE);
            for (Row row : page.rows()) {
                next = Longs.fromByteArray(row.key()) + 1;
                part.accept(decode(ByteBuffer.wrap(row.value())));
            }
        } while (page.more());
    }

    /** All of the batch or none. */
    void append(List<Write> batch) {
        List<Write> rows = new ArrayList<>(1);
        for (int from = 0, to = 0; from < batch.size(); from = to) {
            int bytes = 0;
            while (to < batch.size() && bytes < ROW_BYTES) {
                bytes += sizeOf(batch.get(to++));
            }
            rows.add(new Write(Longs.toByteArray(next + rows.size()), encode(batch.subList(from, to), bytes)));
        }
        table.write(rows);
        next += rows.size();
    }

    /** Where the next batch will go. */
    long end() {
        return next;
    }

    /** Deletes the rows before a place. */
    void deleteBefore(long end) {
        table.deleteBelow(Longs.toByteArray(end));
    }

    @Override
    public void close() {
        table.close();
    }

    private static int sizeOf(Write write) {
        byte[] value = write.value();
        return 2 * Integer.BYTES + write.key().length + (value == null ? 0 : value.length);
    }

    private static byte[] encode(List<Write> writes, int bytes) {
        ByteBuffer out = ByteBuffer.allocate(bytes);
        for (Write write : writes) {
            byte[] value = write.value();
            out.putInt(write.key().length).put(write.key()).putInt(value == null ? DELETE : value.length);
            if (value != null) {
                out.put(value);
            }
        }
        return out.array();
    }

    private static List<Write> decode(ByteBuffer in) {
        List<Write> writes = new ArrayList<>();
        while (in.hasRemaining()) {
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
}
