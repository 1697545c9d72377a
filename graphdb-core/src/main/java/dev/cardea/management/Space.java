package dev.cardea.management;

import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.Kind;
import dev.cardea.catalog.Names;

/** The three name spaces. */
enum Space {
    KEY("property key"),
    VERTEX_LABEL("vertex label"),
    EDGE_LABEL("edge label");

    private final String noun;

    Space(String noun) {
        this.noun = noun;
    }

    static Space labelsOf(Kind kind) {
        return kind == Kind.VERTEX ? VERTEX_LABEL : EDGE_LABEL;
    }

    Dictionary in(Names names) {
        return switch (this) {
            case KEY -> names.keys();
            case VERTEX_LABEL -> names.vertexLabels();
            case EDGE_LABEL -> names.edgeLabels();
        };
    }

    Names replace(Names names, Dictionary next) {
        return new Names(
                this == KEY ? next : names.keys(),
                this == VERTEX_LABEL ? next : names.vertexLabels(),
                this == EDGE_LABEL ? next : names.edgeLabels());
    }

    /** How messages name one of its names. */
    String describe(String name) {
        return noun + " '" + name + "'";
    }
}
