package dev.cardea.check;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.layout.Slots;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The derived parts of a graph. A part is a run of the whole graph, named by its slot, or all incoming ends together. */
final class Parts {
    static final long INCOMING = -1;

    private Parts() {}

    static long of(long slot) {
        return Slots.isEdges(slot) ? INCOMING : slot;
    }

    static boolean isDerived(long slot) {
        return !Slots.isRow(slot) && !Slots.isOutgoing(slot) && slot != Slots.VARIABLES;
    }

    /** The stored indexes that need not match the elements, because they are being filled or emptied. */
    static Stream<IndexDef> inFlux(Catalog catalog) {
        return catalog.indexes().stream().filter(index -> index.isStored() && !isWhole(index));
    }

    static boolean isWhole(IndexDef index) {
        return index.state() instanceof IndexDef.Enabled || index.state() instanceof IndexDef.Disabled;
    }

    /** How a sentence about what lies in a slot starts. */
    static String name(Catalog catalog, long slot) {
        if (Slots.isRow(slot)) {
            return "The table of vertices";
        }
        if (Slots.isEdges(slot)) {
            return Slots.isOutgoing(slot) ? "The table of outgoing edges" : "The table of incoming edges";
        }
        Map<Long, String> names = new HashMap<>(Map.of(
                Slots.LABELS,
                "The index of vertex labels",
                Slots.EDGE_SOURCES,
                "The index of edge labels",
                Slots.LOCATOR,
                "The locator of edges",
                Slots.userIds(Kind.VERTEX),
                "The index of vertex ids",
                Slots.userIds(Kind.EDGE),
                "The index of edge ids",
                Slots.VARIABLES,
                "The table of variables"));
        catalog.indexes().forEach(index -> names.put(Slots.index(index.id()), "The index '" + index.name() + "'"));
        return names.getOrDefault(slot, "An index that the schema does not have");
    }
}
