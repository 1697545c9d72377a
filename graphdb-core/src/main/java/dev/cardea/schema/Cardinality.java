package dev.cardea.schema;

import java.util.Locale;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** How many values a vertex may hold under one key. An edge or a meta-property always holds one. */
public enum Cardinality {
    SINGLE,
    /** Any number, repeats included. */
    LIST,
    /** Any number, all different. */
    SET;

    public VertexProperty.Cardinality convert() {
        return VertexProperty.Cardinality.valueOf(name().toLowerCase(Locale.ROOT));
    }

    public static Cardinality convert(VertexProperty.Cardinality cardinality) {
        return valueOf(cardinality.name().toUpperCase(Locale.ROOT));
    }
}
