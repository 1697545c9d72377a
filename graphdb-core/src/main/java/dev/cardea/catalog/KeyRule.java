package dev.cardea.catalog;

import dev.cardea.codec.ValueType;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/**
 * A declared property key.
 *
 * @param type null if the key takes any type
 */
public record KeyRule(int key, @Nullable ValueType type, VertexProperty.Cardinality cardinality) {}
