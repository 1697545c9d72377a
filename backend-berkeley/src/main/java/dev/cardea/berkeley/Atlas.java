package dev.cardea.berkeley;

import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where rows lie in JE's log, at about eleven bytes a row, so that reading one takes no walk down JE's tree and no
 * hand-off to another thread. It is in {@link Sheet}s, each of which is drawn when reads keep missing it. A row that
 * the cleaner has moved is read from its old place for as long as that file lasts.
 *
 * <p>Anybody may read it. Only {@link Table} changes it, while no other write runs.
 */
final class Atlas {
    private static final int SHEET_ROWS = 16_384;

    /** So many reads through JE cost as much as drawing the sheet. */
    private static final int DETOURS_WORTH_A_SHEET = SHEET_ROWS / 64;

    /** Together they cover all keys. */
    private volatile Sheet[] sheets = {new Sheet(new byte[0], 0)};

    private volatile long bytes;

    /**
     * A sheet to draw again.
     *
     * @param to where the next sheet begins, if there is one
     * @param mostRows where the sheet is to be cut in two
     */
    record Task(Sheet sheet, byte @Nullable [] to, int mostRows) {}

    long bytes() {
        return bytes;
    }

    boolean isBlank() {
        return bytes == 0;
    }

    Sheet sheetOf(byte[] key) {
        Sheet[] all = sheets;
        return all[indexOf(all, key)];
    }

    /** Gives each row that is not yet found another place than it has, or none. Every other row gets none. */
    void suggest(List<byte[]> keys, @Nullable Write[] found, long[] places) {
        Sheet[] all = sheets;
        for (int i = 0, index = -1; i < places.length; i++) {
            if (found[i] == null) {
                byte[] key = keys.get(i);
                index = index >= 0 && covers(all, index, key) ? index : indexOf(all, key);
                places[i] = all[index].find(Sheet.hash(key), places[i]);
            } else {
                places[i] = Place.NONE;
            }
        }
    }

    private static boolean covers(Sheet[] all, int index, byte[] key) {
        return Arrays.compareUnsigned(all[index].from(), key) <= 0
                && (index + 1 == all.length || Arrays.compareUnsigned(key, all[index + 1].from()) < 0);
    }

    /** The first sheet that is worth drawing, and that leaves the atlas within so many bytes. */
    Optional<Task> nextTask(long mostBytes) {
        Sheet[] all = sheets;
        for (int i = 0; i < all.length; i++) {
            int rows = all[i].rows();
            long room = mostBytes - bytes + Sheet.bytesFor(rows);
            // A sheet may grow by half before it is cut, so that no piece is small.
            boolean mayGrow = rows > 0 && rows < SHEET_ROWS * 3 / 2 && room >= Sheet.bytesFor(2 * SHEET_ROWS);
            if (all[i].detours() >= DETOURS_WORTH_A_SHEET && room >= Sheet.bytesFor(SHEET_ROWS)) {
                return Optional.of(new Task(
                        all[i], i + 1 < all.length ? all[i + 1].from() : null, mayGrow ? 2 * SHEET_ROWS : SHEET_ROWS));
            }
        }
        return Optional.empty();
    }

    /** @param rest the first key of the task's range that the new sheet leaves out, if there is one */
    void complete(Task task, Sheet drawn, byte @Nullable [] rest) {
        List<Sheet> next = new ArrayList<>(Arrays.asList(sheets));
        int index = next.indexOf(task.sheet());
        next.set(index, drawn);
        if (rest != null) {
            Sheet blank = new Sheet(rest, 0);
            blank.addDetours(task.sheet().detours() - DETOURS_WORTH_A_SHEET);
            next.add(index + 1, blank);
        }
        bytes = next.stream().mapToLong(sheet -> Sheet.bytesFor(sheet.rows())).sum();
        sheets = next.toArray(new Sheet[0]);
    }

    private static int indexOf(Sheet[] all, byte[] key) {
        int index = 0;
        int beyond = all.length;
        while (beyond - index > 1) {
            int middle = (index + beyond) >>> 1;
            if (Arrays.compareUnsigned(all[middle].from(), key) <= 0) {
                index = middle;
            } else {
                beyond = middle;
            }
        }
        return index;
    }
}
