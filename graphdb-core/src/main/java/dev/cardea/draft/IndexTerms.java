package dev.cardea.draft;

import com.google.common.primitives.Bytes;
import dev.cardea.catalog.IndexDef;
import dev.cardea.codec.ByteWriter;
import dev.cardea.codec.Terms;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Slots;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The terms under which a composite or vertex-centric index holds an element. */
public final class IndexTerms {
    /** How many entries the product of several keys' lists of values may give one element in one index. */
    public static final int MAX_COMBINATIONS = 100_000;

    private static final byte[] MISSING = {Terms.MISSING};

    private IndexTerms() {}

    /**
     * One term for each combination of the keys' values. An element that has the first key is indexed even if it lacks
     * later ones, so that the index can serve a condition on leading keys alone.
     */
    public static List<byte[]> of(IndexDef index, ElementRow row) {
        if (!index.covers(row.label()) || row.first(index.keys().get(0)) == Fields.NONE) {
            return List.of();
        }
        List<byte[]> terms = prefixes(index, row);
        for (int key : index.keys()) {
            List<Object> values = row.values(key);
            List<byte[]> longer = new ArrayList<>(terms.size());
            for (byte[] term : terms) {
                if (values.isEmpty()) {
                    longer.add(join(term, MISSING));
                }
                for (Object value : values) {
                    longer.add(join(term, Terms.of(value)));
                }
            }
            terms = longer;
        }
        return terms;
    }

    /** What the terms of one vertex's edges in one direction start with, in a vertex-centric index. */
    public static byte[] prefix(long vertex, boolean outgoing) {
        return new ByteWriter(10).ordered(Slots.edges(vertex, outgoing)).toBytes();
    }

    public static byte[] join(byte[] start, byte[] rest) {
        return start.length == 0 ? rest : Bytes.concat(start, rest);
    }

    /** Whether an index of any shape has to change when an element does. Null is no element. */
    public static boolean differ(IndexDef index, @Nullable ElementRow before, @Nullable ElementRow after) {
        if (before != null && after != null) {
            return index.covers(after.label()) && !before.agreesWith(after, index.keys());
        }
        ElementRow row = before == null ? after : before;
        return row != null && holdsAnyKey(index, row);
    }

    public static boolean holdsAnyKey(IndexDef index, ElementRow row) {
        if (index.covers(row.label())) {
            for (int key : index.keys()) {
                if (row.first(key) != Fields.NONE) {
                    return true;
                }
            }
        }
        return false;
    }

    /** What an element's index postings carry. */
    public static byte[] payloadOf(ElementRow row) {
        return row instanceof EdgeRow edge ? edge.address() : Fields.EMPTY;
    }

    private static List<byte[]> prefixes(IndexDef index, ElementRow row) {
        if (!(index.shape() instanceof IndexDef.VertexCentric centric && row instanceof EdgeRow edge)) {
            return List.of(Fields.EMPTY);
        }
        return switch (centric.direction()) {
            case OUT -> List.of(prefix(edge.out(), true));
            case IN -> List.of(prefix(edge.in(), false));
            case BOTH -> List.of(prefix(edge.out(), true), prefix(edge.in(), false));
        };
    }
}
