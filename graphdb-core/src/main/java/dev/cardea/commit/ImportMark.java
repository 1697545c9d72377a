package dev.cardea.commit;

import static java.util.Objects.requireNonNull;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ByteWriter;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Head;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The row that says that an import has been writing straight to the store. If the head is still that of the commit before
 * it, the import did not finish, and is undone: the slots of its vertices are emptied, and every other block that it
 * replaced comes back from the copy that was stored no later than the replacement.
 *
 * @param sequence the commit before the import
 * @param lastVertex the last number given to a vertex before the import
 */
public record ImportMark(long sequence, long lastVertex) {
    private static final int PAGE = 4096;

    /** Finishes or undoes the import that has left a mark, if one has. After a crash on the way it can start over. */
    public static void settle(Store store, Consumer<List<Write>> writer) {
        List<byte @Nullable []> rows = store.get(List.of(Keys.HEAD, Keys.IMPORT));
        byte[] row = rows.get(1);
        if (row == null) {
            return;
        }
        ByteReader in = new ByteReader(row);
        ImportMark mark = new ImportMark(in.varint(), in.varint());
        Sweeper sweeper = new Sweeper(store, writer);
        if (Head.decode(requireNonNull(rows.get(0))).sequence() == mark.sequence) {
            mark.undo(sweeper);
        }
        sweeper.delete(Keys.replaced(Fields.EMPTY), Keys.replaced(Stored.TAIL), key -> true);
        writer.accept(List.of(new Write(Keys.IMPORT, null)));
    }

    boolean isNew(long slot) {
        return !Slots.isShared(slot) && Slots.vertexOf(slot) > lastVertex;
    }

    Write row() {
        return new Write(
                Keys.IMPORT,
                new ByteWriter(20).varint(sequence).varint(lastVertex).toBytes());
    }

    /** The copy of a block that is about to be replaced. That of an empty run has no bytes. */
    static Write undoRow(Block old) {
        return new Write(
                Keys.replaced(Keys.slot(old.slot(), old.fence())),
                Objects.requireNonNullElse(old.encode(), Fields.EMPTY));
    }

    private void undo(Sweeper sweeper) {
        sweeper.delete(
                Keys.slot(Slots.row(lastVertex + 1), Fields.EMPTY), Keys.afterSlots(), key -> isNew(Keys.slotOf(key)));
        sweeper.forEachPage(Keys.replaced(Fields.EMPTY), Keys.replaced(Stored.TAIL), copies -> {
            List<Write> restored = new ArrayList<>();
            for (Row copy : copies) {
                byte[] key = Keys.originalOf(copy.key());
                byte[] value = copy.value().length == 0 ? null : copy.value();
                Block old = (Block) Stored.decode(Keys.slotOf(key), Keys.fenceOf(key), value);
                sweeper.delete(Keys.successor(Keys.slot(old.slot(), old.low())), key, piece -> true);
                restored.add(new Write(key, value));
            }
            return restored;
        });
    }

    /** Rewrites a range of keys a page at a time. */
    private record Sweeper(Store store, Consumer<List<Write>> writer) {
        void delete(byte[] from, byte[] to, Predicate<byte[]> doomed) {
            forEachPage(
                    from,
                    to,
                    rows -> rows.stream()
                            .filter(row -> doomed.test(row.key()))
                            .map(row -> new Write(row.key(), null))
                            .toList());
        }

        void forEachPage(byte[] from, byte[] to, Function<List<Row>, List<Write>> changes) {
            byte[] next = from;
            for (boolean more = true; more; ) {
                Page page = store.scan(next, to, false, PAGE);
                List<Write> batch = changes.apply(page.rows());
                if (!batch.isEmpty()) {
                    writer.accept(batch);
                }
                more = page.more() && !page.rows().isEmpty();
                next = more
                        ? Keys.successor(page.rows().get(page.rows().size() - 1).key())
                        : next;
            }
        }
    }
}
