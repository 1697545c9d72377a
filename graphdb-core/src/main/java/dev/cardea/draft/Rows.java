package dev.cardea.draft;

import com.carrotsearch.hppc.LongHashSet;
import com.google.common.collect.Iterators;
import dev.cardea.layout.ElementRow;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stream of elements. It holds nothing that needs closing. */
@FunctionalInterface
public interface Rows {
    Rows NONE = () -> null;

    /** The next element, or null at the end and ever after. */
    @Nullable
    ElementRow next();

    static Rows of(Iterator<? extends ElementRow> rows) {
        return () -> rows.hasNext() ? rows.next() : null;
    }

    /** A stream that is opened when it is first read. */
    static Rows lazily(Supplier<Rows> stream) {
        return concat(Iterators.transform(Iterators.singletonIterator(stream), Supplier::get));
    }

    static Rows limit(Rows rows, long limit) {
        long[] left = {limit};
        return () -> left[0]-- > 0 ? rows.next() : null;
    }

    static Rows skip(Rows rows, long count) {
        long[] left = {count};
        return count == 0 ? rows : rows.filter(row -> left[0]-- <= 0);
    }

    /** The same rows, all read before the first is given. */
    static Rows drained(Rows rows) {
        return lazily(() -> {
            List<ElementRow> all = new ArrayList<>();
            rows.forEach(all::add);
            return of(all.iterator());
        });
    }

    /** Rows that may have been read some time ago, as they are now. One that has been removed keeps its id and label. */
    static Rows current(Draft draft, Rows rows) {
        return () -> {
            ElementRow row = rows.next();
            ElementChange change = row == null ? null : draft.changeOf(row.kind(), row.number());
            return change == null ? row : change.shown();
        };
    }

    /** Each stream in turn. */
    static Rows concat(Iterator<Rows> streams) {
        return new Rows() {
            private Rows current = NONE;

            @Override
            public @Nullable ElementRow next() {
                ElementRow row = current.next();
                while (row == null && streams.hasNext()) {
                    current = streams.next();
                    row = current.next();
                }
                return row;
            }
        };
    }

    default Rows filter(Predicate<ElementRow> test) {
        return () -> {
            ElementRow row = next();
            while (row != null && !test.test(row)) {
                row = next();
            }
            return row;
        };
    }

    default Rows distinct() {
        LongHashSet seen = new LongHashSet();
        return filter(row -> seen.add(row.number()));
    }

    default void forEach(Consumer<ElementRow> action) {
        for (ElementRow row = next(); row != null; row = next()) {
            action.accept(row);
        }
    }
}
