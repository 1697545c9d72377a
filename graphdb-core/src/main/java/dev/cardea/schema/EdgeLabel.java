package dev.cardea.schema;

import java.util.Collection;

/** An edge label. */
public interface EdgeLabel extends RelationType {
    Multiplicity multiplicity();

    /** As declared. Every edge can be walked from both ends all the same. */
    boolean isUnidirected();

    default boolean isDirected() {
        return !isUnidirected();
    }

    /** The keys given by {@link CardeaManagement#addProperties(EdgeLabel, PropertyKey...)}. */
    Collection<PropertyKey> mappedProperties();

    /** The pairs given by {@link CardeaManagement#addConnection}. */
    Collection<Connection> mappedConnections();
}
