package dev.cardea.store.memory;

import dev.cardea.StorageException;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Rows in a skip list, which readers walk without locks. */
public final class MemoryStore implements Store {
    private final ConcurrentSkipListMap<byte[], byte[]> rows = new ConcurrentSkipListMap<>(Arrays::compareUnsigned);
    private volatile boolean closed;

    @Override
    public List<byte @Nullable []> get(List<byte[]> keys) {
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        for (byte[] key : keys) {
            values.add(rows.get(key));
        }
        // Checked last, because closing empties the map under a running read.
        checkOpen();
        return values;
    }

    @Override
    public Page scan(byte[] from, byte[] to, boolean reverse, int maxRows) {
        List<Row> found = new ArrayList<>();
        boolean more = false;
        if (Arrays.compareUnsigned(from, to) < 0) {
            NavigableMap<byte[], byte[]> range = rows.subMap(from, to);
            Iterator<Map.Entry<byte[], byte[]>> entries =
                    (reverse ? range.descendingMap() : range).entrySet().iterator();
            while (found.size() < maxRows && entries.hasNext()) {
                Map.Entry<byte[], byte[]> entry = entries.next();
                found.add(new Row(entry.getKey(), entry.getValue()));
            }
            more = entries.hasNext();
        }
        checkOpen();
        return new Page(found, more);
    }

    @Override
    public void write(List<Write> batch) {
        checkOpen();
        for (Write write : batch) {
            byte[] value = write.value();
            if (value == null) {
                rows.remove(write.key());
            } else {
                rows.put(write.key(), value);
            }
        }
    }

    @Override
    public void sync() {
        checkOpen();
    }

    @Override
    public void close() {
        closed = true;
        rows.clear();
    }

    private void checkOpen() {
        if (closed) {
            throw new StorageException("The in-memory store is closed");
        }
    }
}
