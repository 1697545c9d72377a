package dev.cardea.management;

import dev.cardea.catalog.EdgeLabelRule;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.VertexLabelRule;
import dev.cardea.codec.ValueType;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.Connection;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.SchemaType;
import dev.cardea.schema.VertexLabel;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A key or label of one {@link Management}. It holds a number, so it follows a rename. */
abstract class TypeHandle implements SchemaType {
    final Edits edits;
    final int number;
    private final Space space;

    private TypeHandle(Edits edits, Space space, int number) {
        this.edits = edits;
        this.space = space;
        this.number = number;
    }

    @Override
    public final String name() {
        return space.in(edits.view().names()).name(number);
    }

    @Override
    public final boolean isDeclared() {
        return edits.view().isDeclared(space, number);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof TypeHandle type
                && type.space == space
                && type.name().equals(name());
    }

    @Override
    public final int hashCode() {
        return name().hashCode();
    }

    @Override
    public final String toString() {
        return name();
    }

    static List<PropertyKey> keys(Edits edits, Collection<Integer> numbers) {
        return numbers.stream().<PropertyKey>map(key -> new Key(edits, key)).toList();
    }

    /** A property key. */
    static final class Key extends TypeHandle implements PropertyKey {
        Key(Edits edits, int number) {
            super(edits, Space.KEY, number);
        }

        @Override
        public Class<?> dataType() {
            return Optional.ofNullable(edits.view().key(number))
                    .map(KeyRule::type)
                    .<Class<?>>map(ValueType::javaClass)
                    .orElse(Object.class);
        }

        @Override
        public Cardinality cardinality() {
            KeyRule rule = edits.view().key(number);
            return rule == null ? edits.changes().undeclaredCardinality() : Cardinality.convert(rule.cardinality());
        }
    }

    /** A vertex label. */
    static final class OfVertices extends TypeHandle implements VertexLabel {
        OfVertices(Edits edits, int number) {
            super(edits, Space.VERTEX_LABEL, number);
        }

        @Override
        public boolean isStatic() {
            return rule().frozen();
        }

        @Override
        public Collection<PropertyKey> mappedProperties() {
            return keys(edits, rule().keys());
        }

        private VertexLabelRule rule() {
            return Objects.requireNonNullElse(
                    edits.view().vertexLabel(number), new VertexLabelRule(number, false, Set.of()));
        }
    }

    /** An edge label. */
    static final class OfEdges extends TypeHandle implements EdgeLabel {
        OfEdges(Edits edits, int number) {
            super(edits, Space.EDGE_LABEL, number);
        }

        @Override
        public Multiplicity multiplicity() {
            return rule().multiplicity();
        }

        @Override
        public boolean isUnidirected() {
            return rule().unidirected();
        }

        @Override
        public Collection<PropertyKey> mappedProperties() {
            return keys(edits, rule().keys());
        }

        @Override
        public Collection<Connection> mappedConnections() {
            return rule().connections().stream()
                    .map(ends -> new Connection(
                            new OfVertices(edits, ends.outLabel()), new OfVertices(edits, ends.inLabel())))
                    .toList();
        }

        private EdgeLabelRule rule() {
            return Objects.requireNonNullElse(
                    edits.view().edgeLabel(number),
                    new EdgeLabelRule(number, Multiplicity.MULTI, false, Set.of(), Set.of()));
        }
    }
}
