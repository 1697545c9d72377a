package dev.cardea.check;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Derivation;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Elements;
import dev.cardea.layout.Block;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Keys;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.VertexRow;
import dev.cardea.snapshot.Snapshot;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A posting of a derived run.
 *
 * @param owner the element that it stands for, of which only the number and, for an edge, the label and ends are known
 */
record Entry(long slot, Posting posting, ElementRow owner) {
    static final Comparator<Entry> ORDER =
            Comparator.comparingLong(Entry::slot).thenComparing(Entry::posting, Posting.ORDER);

    static Entry at(Block block, int group, int index) {
        byte[] payload = Arrays.copyOfRange(block.bytes(), block.payloadStart(index), block.payloadEnd(index));
        long slot = block.slot();
        long first = block.first(index);
        ElementRow owner;
        if (Slots.isEdges(slot)) {
            long vertex = Slots.vertexOf(slot);
            boolean outgoing = Slots.isOutgoing(slot);
            owner = EdgeRow.of(
                    block.second(index),
                    block.label(group),
                    outgoing ? vertex : first,
                    outgoing ? first : vertex,
                    payload);
        } else {
            owner = payload.length == 0 || slot == Slots.VARIABLES
                    ? VertexRow.absent(first)
                    : EdgeRow.addressedBy(block, index);
        }
        return new Entry(slot, new Posting(block.term(group), first, block.second(index), payload), owner);
    }

    /** Every posting that an element calls for, each once, its outgoing end among them. */
    static SortedSet<Entry> allOf(Catalog catalog, ElementRow row) {
        SortedSet<Entry> entries = new TreeSet<>(ORDER);
        Derivation derivation = (slot, posting) -> entries.add(new Entry(slot, posting, row));
        derivation.derive(catalog, row, null, row);
        return entries;
    }

    byte[] payload() {
        return requireNonNull(posting.payload());
    }

    /** The payload that a snapshot has in this place, or null if it has no posting there. */
    byte @Nullable [] stored(Snapshot snapshot) {
        Block block = snapshot.block(
                slot, Keys.successor(Posting.position(posting.term(), posting.first(), posting.second())), 1);
        int rank = block.rank(posting.term(), posting.first(), posting.second());
        return block.holds(rank, posting.term(), posting.first(), posting.second())
                ? Arrays.copyOfRange(block.bytes(), block.payloadStart(rank), block.payloadEnd(rank))
                : null;
    }

    /** The payload that the truth calls for in this place, or null if it calls for no posting there. */
    byte @Nullable [] wanted(Snapshot snapshot) {
        if (slot == Slots.EDGE_SOURCES) {
            int[] label = {LabelTerms.decode(posting.term(), 0)};
            return snapshot.tail(Slots.edges(posting.first(), true)).degree(label) > 0 ? Fields.EMPTY : null;
        }
        Draft state = new Draft(snapshot);
        ElementRow row = owner instanceof EdgeRow edge
                ? state.edge(edge)
                : Elements.byNumber(state, Kind.VERTEX, owner.number());
        return row == null
                ? null
                : allOf(snapshot.catalog(), row).stream()
                        .filter(entry -> ORDER.compare(entry, this) == 0)
                        .findAny()
                        .map(Entry::payload)
                        .orElse(null);
    }

    Posting with(byte @Nullable [] payload) {
        return new Posting(posting.term(), posting.first(), posting.second(), payload);
    }

    String describeOwner() {
        return owner.kind().noun() + " number " + owner.number();
    }
}
