package dev.cardea.catalog;

import java.util.Set;

/**
 * A declared vertex label.
 *
 * @param frozen whether a vertex's properties are fixed once it is committed
 * @param keys the keys that {@code schema.constraints} allows
 */
public record VertexLabelRule(int label, boolean frozen, Set<Integer> keys) {}
