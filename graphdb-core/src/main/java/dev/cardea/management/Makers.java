package dev.cardea.management;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.cardea.codec.ValueType;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.EdgeLabelMaker;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.PropertyKeyMaker;
import dev.cardea.schema.VertexLabel;
import dev.cardea.schema.VertexLabelMaker;
import org.jspecify.annotations.Nullable;

/** Gather the options of one key or label. */
final class Makers {
    private Makers() {}

    /** Declares a property key. */
    static final class OfKey implements PropertyKeyMaker {
        private final Edits edits;
        private final String name;
        private @Nullable Class<?> dataType;
        private Cardinality cardinality = Cardinality.SINGLE;

        OfKey(Edits edits, String name) {
            this.edits = edits;
            this.name = name;
        }

        @Override
        public PropertyKeyMaker dataType(Class<?> type) {
            checkArgument(
                    type == Object.class || ValueType.of(type) != null,
                    "The key '%s' cannot take %s, which no property can hold",
                    name,
                    type.getName());
            dataType = type;
            return this;
        }

        @Override
        public PropertyKeyMaker cardinality(Cardinality wanted) {
            cardinality = wanted;
            return this;
        }

        @Override
        public PropertyKey make() {
            if (dataType == null) {
                throw new IllegalArgumentException("The key '" + name + "' needs a dataType(); Object.class takes any");
            }
            ValueType type = ValueType.of(dataType);
            Cardinality chosen = cardinality;
            edits.make(revision -> revision.declareKey(name, type, chosen));
            return new TypeHandle.Key(edits, edits.view().number(new TypeName(Space.KEY, name)));
        }
    }

    /** Declares a vertex label. */
    static final class OfVertexLabel implements VertexLabelMaker {
        private final Edits edits;
        private final String name;
        private boolean frozen;

        OfVertexLabel(Edits edits, String name) {
            this.edits = edits;
            this.name = name;
        }

        @Override
        public VertexLabelMaker setStatic() {
            frozen = true;
            return this;
        }

        @Override
        public VertexLabel make() {
            boolean chosen = frozen;
            edits.make(revision -> revision.declareVertexLabel(name, chosen));
            return new TypeHandle.OfVertices(edits, edits.view().number(new TypeName(Space.VERTEX_LABEL, name)));
        }
    }

    /** Declares an edge label. */
    static final class OfEdgeLabel implements EdgeLabelMaker {
        private final Edits edits;
        private final String name;
        private Multiplicity multiplicity = Multiplicity.MULTI;
        private boolean unidirected;

        OfEdgeLabel(Edits edits, String name) {
            this.edits = edits;
            this.name = name;
        }

        @Override
        public EdgeLabelMaker multiplicity(Multiplicity wanted) {
            multiplicity = requireNonNull(wanted);
            return this;
        }

        @Override
        public EdgeLabelMaker directed() {
            unidirected = false;
            return this;
        }

        @Override
        public EdgeLabelMaker unidirected() {
            unidirected = true;
            return this;
        }

        @Override
        public EdgeLabel make() {
            Multiplicity chosen = multiplicity;
            boolean oneWay = unidirected;
            edits.make(revision -> revision.declareEdgeLabel(name, chosen, oneWay));
            return new TypeHandle.OfEdges(edits, edits.view().number(new TypeName(Space.EDGE_LABEL, name)));
        }
    }
}
