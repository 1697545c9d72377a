package dev.cardea.bench.suite;

import dev.cardea.bench.workload.Arguments;
import java.util.function.LongFunction;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * The names under which a graph plays the parts in {@link Patterns}.
 *
 * @param key unique and indexed
 * @param number an integer without an index
 * @param category a text that many vertices share
 * @param ranked a floating-point number with a range index
 * @param edgeNumber an integer on the edges
 * @param freshKey makes a key that no vertex has
 */
record Terms(
        String label,
        String key,
        String name,
        String number,
        String category,
        String ranked,
        String edge,
        String edgeNumber,
        LongFunction<Object> freshKey) {
    static final Terms SOCIAL =
            new Terms("person", "uid", "name", "age", "city", "score", "knows", "since", n -> 2_000_000_000L + n);
    static final Terms AIR =
            new Terms("airport", "code", "city", "elev", "country", "lat", "route", "dist", n -> "new" + n);

    /** Fills in {@code <label>}, {@code <key>} and so on. {@code <start>} matches {@code p} by the argument {@code key}. */
    String into(String template) {
        return template.replace("<start>", "MATCH (p:<label> {<key>: $key})")
                .replace("<label>", label)
                .replace("<key>", key)
                .replace("<name>", name)
                .replace("<number>", number)
                .replace("<category>", category)
                .replace("<ranked>", ranked)
                .replace("<edge>", edge)
                .replace("<edgeNumber>", edgeNumber);
    }

    GraphTraversal<Vertex, Vertex> start(GraphTraversalSource g, Arguments arguments) {
        return g.V().has(label, key, arguments.get("key"));
    }
}
