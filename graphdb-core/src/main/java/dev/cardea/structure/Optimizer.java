package dev.cardea.structure;

import java.util.ServiceLoader;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** What makes traversals fast. Found with {@link ServiceLoader}; without one, they run on TinkerPop's own steps. */
public interface Optimizer {
    /** The strategies to use in place of the given ones, which it may change. */
    TraversalStrategies strategies(TraversalStrategies standard);

    GraphTraversalSource traversal(Graph graph, TraversalStrategies strategies);
}
