package dev.cardea.draft;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.Kind;
import dev.cardea.layout.EdgeRow;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** The other elements of a graph, as far as ids and {@link Constraints} ask about them. */
public interface Peers {
    Catalog catalog();

    /** @param id a {@code Long}, {@code String} or {@code UUID} */
    boolean hasId(Kind kind, Object id);

    /** Whether a user has chosen, as an element's id, a number that has only just been given out. */
    boolean isChosenId(Kind kind, long newNumber);

    /** Whether another edge with this one's label has the same vertex at one end, or at {@code BOTH}. */
    boolean hasOtherEdge(EdgeRow edge, Direction sharedEnds);

    Object idOfEnd(EdgeRow edge, Direction end);

    /** The elements under a term of a unique index. They need have no more than their ids and the index's keys. */
    Rows withTerm(IndexDef index, byte[] term);

    static Peers in(Draft draft) {
        return new DraftPeers(draft);
    }
}
