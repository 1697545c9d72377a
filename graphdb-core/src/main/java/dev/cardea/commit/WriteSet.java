package dev.cardea.commit;

import com.carrotsearch.hppc.LongHashSet;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.ElementChange;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import java.util.Arrays;

/** What a transaction wrote, as numbers that each stand for one key of one element, or for anything about an element. */
final class WriteSet {
    private static final int ANYTHING = 0;
    private static final int KEY_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(Dictionary.MAX_NAMES);

    private WriteSet() {}

    static long anything(ElementRow row) {
        return mark(row.kind(), row.number(), ANYTHING);
    }

    static long key(ElementRow row, int key) {
        return mark(row.kind(), row.number(), key);
    }

    static void addTo(LongHashSet marks, Draft draft) {
        for (ElementChange change : draft.changes()) {
            ElementRow element = change.element();
            if (change.before() != null) {
                marks.add(anything(element));
                Arrays.stream(change.keys()).forEach(key -> marks.add(key(element, key)));
            }
            if (element instanceof EdgeRow edge && !change.isVoid()) {
                marks.add(mark(Kind.VERTEX, edge.out(), ANYTHING));
                marks.add(mark(Kind.VERTEX, edge.in(), ANYTHING));
            }
        }
    }

    private static long mark(Kind kind, long number, int key) {
        return (((number << KEY_BITS) | key) << 1) | (kind == Kind.VERTEX ? 0 : 1);
    }
}
