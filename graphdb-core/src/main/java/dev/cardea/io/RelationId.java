package dev.cardea.io;

import org.jspecify.annotations.Nullable;

/** JanusGraph's id of an edge or a vertex property. Readers turn it into its text, and nothing writes it. */
final class RelationId {
    private RelationId() {}

    /** A vertex is a number or a string; a property has no in-vertex, which is null or zero. */
    static String text(long relation, Object outVertex, long type, @Nullable Object inVertex) {
        String text = part(relation) + "-" + part(outVertex) + "-" + part(type);
        return inVertex == null || inVertex.equals(0L) ? text : text + "-" + part(inVertex);
    }

    private static String part(Object id) {
        return id instanceof Number number ? Long.toString(number.longValue(), Character.MAX_RADIX) : "S" + id;
    }
}
