package dev.cardea.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/**
 * A random traversal, which can be built again for any graph. Every part but the first and the last leads from elements
 * to the same kind, so that any can be left out. Only its last part may leave an answer open, and says how.
 */
record Query(long startSeed, List<Long> middleSeeds, long endSeed, int hops) {
    /** How two answers must agree. */
    enum Agreement {
        /** In any order. */
        BAG,
        SEQUENCE,
        /** In order, up to values that tie. */
        SORTED,
        /** As many results, all from among those that there would be without the final range. */
        PART,
        /** The same paths, or with a final range some of them, and their lengths in the same order. */
        SHORTEST_FIRST
    }

    record Built(GraphTraversal<?, ?> traversal, Agreement agreement) {}

    static Query draw(Draw draw, boolean large) {
        return new Query(
                draw.seed(), Stream.generate(draw::seed).limit(draw.below(5)).toList(), draw.seed(), large ? 1 : 5);
    }

    Query without(int middle) {
        List<Long> fewer = new ArrayList<>(middleSeeds);
        fewer.remove(middle);
        return new Query(startSeed, fewer, endSeed, hops);
    }

    /** @param ranged false to leave out the range that ends it */
    Built build(GraphTraversalSource g, World world, boolean ranged) {
        Parts parts = new Parts(world, hops);
        GraphTraversal<Object, Object> traversal = parts.start(g, new Draw(startSeed));
        middleSeeds.forEach(seed -> parts.middle(traversal, new Draw(seed)));
        return new Built(traversal, new Endings(parts, traversal, new Draw(endSeed), ranged).end());
    }
}
