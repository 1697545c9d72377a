package dev.cardea.optimizer;

import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValue;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Starts {@code V()} and {@code E()} as {@link CardeaTraversal}s. Public, because bytecode calls it by reflection. */
public final class CardeaTraversalSource extends GraphTraversalSource {
    CardeaTraversalSource(Graph graph, TraversalStrategies strategies) {
        super(graph, strategies);
    }

    @Override
    public GraphTraversal<Vertex, Vertex> V(@Nullable Object @Nullable ... ids) {
        return ids == null || GValue.containsGValues(ids)
                ? super.V(ids)
                : start(GraphTraversal.Symbols.V, Vertex.class, ids);
    }

    @Override
    public GraphTraversal<Edge, Edge> E(@Nullable Object @Nullable ... ids) {
        return ids == null || GValue.containsGValues(ids)
                ? super.E(ids)
                : start(GraphTraversal.Symbols.E, Edge.class, ids);
    }

    private <E extends Element> GraphTraversal<E, E> start(String symbol, Class<E> type, @Nullable Object[] ids) {
        GraphTraversal.Admin<E, E> traversal = new CardeaTraversal<>(clone());
        traversal.getBytecode().addStep(symbol, ids);
        return traversal.addStep(new GraphStep<>(traversal, type, true, ids));
    }
}
