package dev.cardea.berkeley;

import com.sleepycat.je.Cursor;
import com.sleepycat.je.CursorConfig;
import com.sleepycat.je.Database;
import com.sleepycat.je.DatabaseConfig;
import com.sleepycat.je.DatabaseEntry;
import com.sleepycat.je.Environment;
import com.sleepycat.je.Get;
import com.sleepycat.je.LockMode;
import com.sleepycat.je.Put;
import com.sleepycat.je.ReadOptions;
import com.sleepycat.je.Transaction;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One B-tree. Reads take no locks, so they see a running batch, and one that is then rolled back. The contract
 * allows both, because the rollback is over before {@link #write} returns.
 */
final class Table implements AutoCloseable {
    private static final int PAGE_BYTES = 4 << 20;
    private static final CursorConfig READING =
            new CursorConfig().setReadUncommitted(true).setNonSticky(true);
    private static final CursorConfig WRITING = new CursorConfig().setNonSticky(true);
    private static final ReadOptions FOR_UPDATE = LockMode.RMW.toReadOptions();

    private final Environment environment;
    private final Database database;

    Table(Environment environment) {
        this.environment = environment;
        DatabaseConfig config =
                new DatabaseConfig().setAllowCreate(true).setTransactional(true).setKeyPrefixing(true);
        database = environment.openDatabase(null, "cardea", config);
    }

    List<byte @Nullable []> get(List<byte[]> keys) {
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        DatabaseEntry key = new DatabaseEntry();
        DatabaseEntry value = new DatabaseEntry();
        try (Cursor cursor = database.openCursor(null, READING)) {
            for (byte[] wanted : keys) {
                key.setData(wanted);
                values.add(cursor.get(key, value, Get.SEARCH, null) == null ? null : value.getData());
            }
        }
        return values;
    }

    Page scan(byte[] from, byte[] to, boolean reverse, int maxRows) {
        List<Row> rows = new ArrayList<>();
        if (Arrays.compareUnsigned(from, to) >= 0) {
            return new Page(rows, false);
        }
        DatabaseEntry key = new DatabaseEntry(reverse ? to : from);
        DatabaseEntry value = new DatabaseEntry();
        try (Cursor cursor = database.openCursor(null, READING)) {
            Get move = Get.SEARCH_GTE;
            if (reverse) {
                move = cursor.get(key, null, Get.SEARCH_GTE, null) == null ? Get.LAST : Get.PREV;
            }
            // Spares reading from disk the value just past the range. Get.LAST does not heed it.
            cursor.setRangeConstraint(
                    next -> reverse ? Arrays.compareUnsigned(next, from) >= 0 : Arrays.compareUnsigned(next, to) < 0);
            long bytes = 0;
            while (cursor.get(key, value, move, null) != null) {
                move = reverse ? Get.PREV : Get.NEXT;
                byte[] found = key.getData();
                if (reverse && Arrays.compareUnsigned(found, from) < 0) {
                    break;
                }
                // Going backwards, a running write may have put rows between the range and where the cursor began.
                if (!reverse || Arrays.compareUnsigned(found, to) < 0) {
                    rows.add(new Row(found, value.getData()));
                    bytes += found.length + value.getSize();
                    if (rows.size() == maxRows || bytes >= PAGE_BYTES) {
                        return new Page(rows, true);
                    }
                }
            }
        }
        return new Page(rows, false);
    }

    /** Commits without a sync, or rolls back and throws. */
    void write(List<Write> batch) {
        Transaction transaction = environment.beginTransaction(null, null);
        DatabaseEntry key = new DatabaseEntry();
        DatabaseEntry value = new DatabaseEntry();
        try (Cursor cursor = database.openCursor(transaction, WRITING)) {
            for (Write write : batch) {
                key.setData(write.key());
                if (write.value() != null) {
                    value.setData(write.value());
                    cursor.put(key, value, Put.OVERWRITE, null);
                } else if (cursor.get(key, null, Get.SEARCH, FOR_UPDATE) != null) {
                    cursor.delete(null);
                }
            }
        } catch (RuntimeException | Error e) {
            if (environment.isValid()) {
                transaction.abort();
            }
            throw e;
        }
        transaction.commit();
    }

    @Override
    public void close() {
        if (environment.isValid()) {
            database.close();
        }
    }
}
