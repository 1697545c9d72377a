package dev.cardea.catalog;

import java.util.Locale;

/** What sort of element. */
public enum Kind {
    VERTEX,
    EDGE;

    public String noun() {
        return name().toLowerCase(Locale.ROOT);
    }
}
