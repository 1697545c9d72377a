package dev.cardea.draft;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.Slots;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** The elements of a draft. */
record DraftPeers(Draft draft) implements Peers {
    @Override
    public Catalog catalog() {
        return draft.catalog();
    }

    @Override
    public boolean hasId(Kind kind, Object id) {
        return Elements.byId(draft, kind, id) != null;
    }

    @Override
    public boolean isChosenId(Kind kind, long newNumber) {
        return Elements.isChosenId(draft, kind, newNumber);
    }

    @Override
    public boolean hasOtherEdge(EdgeRow edge, Direction sharedEnds) {
        int[] label = {edge.label()};
        EdgeCursor others =
                switch (sharedEnds) {
                    case OUT -> new EdgeCursor(draft).open(edge.out(), Direction.OUT, label);
                    case IN -> new EdgeCursor(draft).open(edge.in(), Direction.IN, label);
                    case BOTH -> new EdgeCursor(draft).open(edge.out(), Direction.OUT, label, edge.in());
                };
        while (others.next()) {
            if (others.number() != edge.number()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Object idOfEnd(EdgeRow edge, Direction end) {
        return requireNonNull(draft.vertex(end == Direction.OUT ? edge.out() : edge.in()))
                .id();
    }

    @Override
    public Rows withTerm(IndexDef index, byte[] term) {
        return Elements.withTerm(draft, index.kind(), Slots.index(index.id()), term);
    }
}
