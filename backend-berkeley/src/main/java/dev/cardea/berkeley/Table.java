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
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One B-tree. Reads take no locks, so they see a running batch, and one that is then rolled back. The contract
 * allows both, because the rollback is over before {@link #write} returns.
 */
final class Table implements AutoCloseable {
    private static final int PAGE_BYTES = 4 << 20;
    private static final int LONG_ROW_BYTES = 8 << 10;
    private static final CursorConfig READING =
            new CursorConfig().setReadUncommitted(true).setNonSticky(true);
    private static final CursorConfig WRITING = new CursorConfig().setNonSticky(true);
    private static final ReadOptions FOR_UPDATE = LockMode.RMW.toReadOptions();

    private final Environment environment;
    private final Database database;
    private final Atlas atlas = new Atlas();
    private final Trails trails = new Trails();

    /** Fair, so that a long survey does not starve a write. */
    private final Lock changing = new ReentrantLock(true);

    Table(Environment environment) {
        this.environment = environment;
        DatabaseConfig config =
                new DatabaseConfig().setAllowCreate(true).setTransactional(true).setKeyPrefixing(true);
        database = environment.openDatabase(null, "cardea", config);
    }

    Atlas atlas() {
        return atlas;
    }

    Trails trails() {
        return trails;
    }

    /**
     * Fills in the rows that are not yet found. One that is not there has no value.
     *
     * @param mostLongBytes it stops once it has read more than this in long rows
     */
    void find(List<byte[]> keys, @Nullable Write[] found, long mostLongBytes) {
        long longBytes = 0;
        DatabaseEntry key = new DatabaseEntry();
        DatabaseEntry value = new DatabaseEntry();
        try (Cursor cursor = database.openCursor(null, READING)) {
            for (int i = 0; i < found.length && longBytes <= mostLongBytes; i++) {
                if (found[i] == null) {
                    key.setData(keys.get(i));
                    byte[] stored = cursor.get(key, value, Get.SEARCH, null) == null ? null : value.getData();
                    found[i] = new Write(keys.get(i), stored);
                    longBytes += stored != null && stored.length > LONG_ROW_BYTES ? stored.length : 0;
                    if (stored != null && Place.suits(stored)) {
                        atlas.sheetOf(keys.get(i)).addDetours(1);
                    }
                }
            }
        }
    }

    /** For ascending keys that lie near each other. It reads no value from the log. */
    Trail trailOf(List<byte[]> keys) {
        try (Cursor cursor = database.openCursor(null, READING)) {
            return new Leaves(cursor).trailOf(keys);
        }
    }

    Page scan(byte[] from, byte[] to, boolean reverse, int maxRows) {
        List<Row> rows = new ArrayList<>();
        if (Arrays.compareUnsigned(from, to) >= 0) {
            return new Page(rows, false);
        }
        long bytes = 0;
        try (Cursor cursor = database.openCursor(null, READING)) {
            KeyCursor keys = new KeyCursor(cursor, null);
            for (byte[] key = reverse ? keys.lower(to) : keys.ceiling(from);
                    key != null
                            && (reverse ? Arrays.compareUnsigned(key, from) >= 0 : Arrays.compareUnsigned(key, to) < 0);
                    key = keys.step(key, reverse)) {
                byte[] value = keys.value();
                if (value != null) {
                    rows.add(new Row(key, value));
                    bytes += key.length + value.length;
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
        changing.lock();
        try {
            if (atlas.isBlank()) {
                commit(batch, null);
                return;
            }
            batch.forEach(write -> atlas.sheetOf(write.key()).forget(Sheet.hash(write.key())));
            long[] places = new long[batch.size()];
            commit(batch, places);
            for (int i = 0; i < places.length; i++) {
                byte[] key = batch.get(i).key();
                atlas.sheetOf(key).put(Sheet.hash(key), places[i]);
            }
        } finally {
            trails.noteWrite(batch);
            changing.unlock();
        }
    }

    private void commit(List<Write> batch, long @Nullable [] places) {
        Transaction transaction = environment.beginTransaction(null, null);
        DatabaseEntry key = new DatabaseEntry();
        DatabaseEntry value = new DatabaseEntry();
        try (Cursor cursor = database.openCursor(transaction, WRITING)) {
            for (int i = 0; i < batch.size(); i++) {
                Write write = batch.get(i);
                key.setData(write.key());
                if (write.value() != null) {
                    value.setData(write.value());
                    cursor.put(key, value, Put.OVERWRITE, null);
                    if (places != null) {
                        places[i] = Leaves.placeAt(cursor);
                    }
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

    /** Draws a sheet of the atlas from the tree. It reads no values. */
    void survey(Atlas.Task task) {
        Survey survey = new Survey(task);
        changing.lock();
        try (Cursor cursor = database.openCursor(null, READING)) {
            new Leaves(cursor).walk(task.sheet().from(), survey);
            survey.enterInto(atlas);
        } finally {
            changing.unlock();
        }
    }

    @Override
    public void close() {
        if (environment.isValid()) {
            database.close();
        }
    }
}
