package dev.cardea.structure;

import dev.cardea.query.Ids;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** What a Cardea graph can do. The classes are public because TinkerPop reads them by reflection. */
public final class CardeaFeatures implements Graph.Features {
    private final GraphView graph;

    CardeaFeatures(GraphView graph) {
        this.graph = graph;
    }

    @Override
    public GraphFeatures graph() {
        return new OfGraph();
    }

    @Override
    public VertexFeatures vertex() {
        return new OfVertices();
    }

    @Override
    public EdgeFeatures edge() {
        return new OfEdges();
    }

    @Override
    public String toString() {
        return StringFactory.featureString(this);
    }

    /** The graph as a whole. */
    public final class OfGraph implements GraphFeatures {
        @Override
        public boolean supportsComputer() {
            return false;
        }

        @Override
        public boolean supportsServiceCall() {
            return true;
        }

        @Override
        public boolean supportsPersistence() {
            return graph.root().engine().folder() != null;
        }

        @Override
        public boolean supportsTransactions() {
            return graph.offersTransactions();
        }

        /** One open graph owns a folder; any number of threads share it. */
        @Override
        public boolean supportsConcurrentAccess() {
            return false;
        }

        @Override
        public VariableFeatures variables() {
            return new OfValues();
        }
    }

    /** Values of properties and variables. */
    public static class OfValues implements VariableFeatures, EdgePropertyFeatures {
        @Override
        public boolean supportsSerializableValues() {
            return false;
        }
    }

    /** What vertices, edges and vertex properties have in common. */
    public static class OfElements extends OfValues {
        public boolean supportsNullPropertyValues() {
            return false;
        }

        public boolean supportsCustomIds() {
            return false;
        }

        public boolean supportsAnyIds() {
            return false;
        }

        public boolean willAllowId(@Nullable Object id) {
            return Ids.stored(id) != null;
        }
    }

    /** Vertices. */
    public final class OfVertices extends OfElements implements VertexFeatures {
        @Override
        public VertexProperty.Cardinality getCardinality(@Nullable String key) {
            return graph.cardinality(graph.catalog(), key);
        }

        @Override
        public VertexPropertyFeatures properties() {
            return new OfVertexProperties();
        }
    }

    /** Edges. */
    public static final class OfEdges extends OfElements implements EdgeFeatures {
        @Override
        public EdgePropertyFeatures properties() {
            return new OfValues();
        }
    }

    /** The properties of vertices. */
    public static final class OfVertexProperties extends OfElements implements VertexPropertyFeatures {}
}
