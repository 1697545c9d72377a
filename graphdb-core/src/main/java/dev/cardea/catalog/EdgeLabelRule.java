package dev.cardea.catalog;

import dev.cardea.schema.Multiplicity;
import java.util.Set;

/**
 * A declared edge label.
 *
 * @param unidirected as declared; every edge can be walked from both ends all the same
 * @param keys the keys that {@code schema.constraints} allows
 * @param connections the pairs of vertex labels that {@code schema.constraints} allows
 */
public record EdgeLabelRule(
        int label, Multiplicity multiplicity, boolean unidirected, Set<Integer> keys, Set<Connection> connections) {

    /** The labels at the two ends of an edge. */
    public record Connection(int outLabel, int inLabel) {}
}
