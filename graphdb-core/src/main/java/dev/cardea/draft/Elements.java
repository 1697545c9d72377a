package dev.cardea.draft;

import com.google.common.collect.Iterators;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.Terms;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Slots;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** Finds the elements of a draft by id, by number and by label. */
public final class Elements {
    private Elements() {}

    /** @param id a {@code Long}, {@code String} or {@code UUID} */
    public static @Nullable ElementRow byId(Draft draft, Kind kind, Object id) {
        ElementRow chosen = withChosenId(draft, kind, id).next();
        return chosen != null ? chosen : withGeneratedId(draft, kind, id);
    }

    private static @Nullable ElementRow withGeneratedId(Draft draft, Kind kind, Object id) {
        ElementRow numbered = id instanceof Long number ? byNumber(draft, kind, number) : null;
        return numbered == null || numbered.hasUserId() ? null : numbered;
    }

    /** Whether a user has chosen this number as an element's id. */
    public static boolean isChosenId(Draft draft, Kind kind, long id) {
        return withChosenId(draft, kind, id).next() != null;
    }

    private static Rows withChosenId(Draft draft, Kind kind, Object id) {
        return draft.head().tally(kind).userIds() == 0
                ? Rows.NONE
                : withTerm(draft, kind, Slots.userIds(kind), Terms.of(id))
                        .filter(row -> row.id().equals(id));
    }

    /** More than one only while a commit is being checked. */
    static Rows withId(Draft draft, Kind kind, Object id) {
        ElementRow numbered = withGeneratedId(draft, kind, id);
        Rows generated = numbered == null ? Rows.NONE : Rows.of(Iterators.singletonIterator(numbered));
        return Rows.concat(Iterators.forArray(generated, withChosenId(draft, kind, id)));
    }

    public static @Nullable ElementRow byNumber(Draft draft, Kind kind, long number) {
        if (number <= 0 || number > draft.head().numbers().of(kind).get()) {
            return null;
        }
        if (kind == Kind.VERTEX) {
            return draft.vertex(number);
        }
        ElementChange change = draft.changeOf(kind, number);
        return change != null
                ? change.after()
                : new PostedRows(
                                draft,
                                kind,
                                new PostingCursor(draft).open(Slots.LOCATOR, Fields.EMPTY, number, number + 1))
                        .next();
    }

    /** Those of some elements that are there when their turn comes. */
    public static Rows byNumbers(Draft draft, Kind kind, long[] numbers) {
        int[] next = {0};
        return () -> {
            ElementRow row = null;
            while (row == null && next[0] < numbers.length) {
                row = byNumber(draft, kind, numbers[next[0]++]);
            }
            return row;
        };
    }

    /** The elements under one term of an index. */
    public static Rows withTerm(Draft draft, Kind kind, long slot, byte[] term) {
        return new PostedRows(
                draft, kind, new PostingCursor(draft).pin(draft.run(slot, term)).open(slot, term, 1, Long.MAX_VALUE));
    }

    /** Every element with a label, or with {@link Slots#EVERY_LABEL}. Edges come by the vertex that they leave. */
    public static Rows withLabel(Draft draft, Kind kind, int label) {
        return withLabel(draft, kind, label, 1, Long.MAX_VALUE);
    }

    /** Those among them that are, or leave, a vertex whose number is at least {@code from} and below {@code to}. */
    public static Rows withLabel(Draft draft, Kind kind, int label, long from, long to) {
        long slot = kind == Kind.EDGE && label != Slots.EVERY_LABEL ? Slots.EDGE_SOURCES : Slots.LABELS;
        PostingCursor vertices = new PostingCursor(draft).open(slot, LabelTerms.of(label), from, to);
        if (to != Long.MAX_VALUE) {
            vertices.toTheEnd();
        }
        if (kind == Kind.VERTEX) {
            return new PostedRows(draft, kind, vertices);
        }
        int[] labels = label == Slots.EVERY_LABEL ? EdgeCursor.ANY_LABEL : new int[] {label};
        long newest = draft.head().numbers().edges().get();
        EdgeCursor edges = new EdgeCursor(draft);
        return () -> {
            while (true) {
                while (edges.next()) {
                    if (edges.number() <= newest) {
                        return edges.row();
                    }
                }
                if (!vertices.next()) {
                    return null;
                }
                vertices.prefetch(Slots.Part.OUTGOING);
                edges.open(vertices.first(), Direction.OUT, labels);
            }
        };
    }
}
