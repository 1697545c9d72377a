package dev.cardea.schema;

import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** A vertex-centric index: it orders one vertex's edges of a label, or its values of a key. */
public interface RelationTypeIndex extends Index {
    RelationType getType();

    PropertyKey[] getSortKey();

    /** As declared. The index is read in either order. */
    Order getSortOrder();

    Direction getDirection();
}
