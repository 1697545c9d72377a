package dev.cardea.loader.records;

import java.util.Locale;

/** How many vertices and edges were moved. */
public record ElementCounts(long vertices, long edges) {
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,d %s and %,d %s",
                vertices,
                vertices == 1 ? "vertex" : "vertices",
                edges,
                edges == 1 ? "edge" : "edges");
    }
}
