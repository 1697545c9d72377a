package dev.cardea.schema;

import java.util.Collection;

/** A vertex label. */
public interface VertexLabel extends SchemaType {
    /** Whether a vertex's properties are fixed once it is committed. */
    boolean isStatic();

    /** The keys given by {@link CardeaManagement#addProperties(VertexLabel, PropertyKey...)}. */
    Collection<PropertyKey> mappedProperties();
}
