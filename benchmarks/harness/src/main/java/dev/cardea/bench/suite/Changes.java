package dev.cardea.bench.suite;

import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The writes that applications are made of, for any graph that has the {@link Terms}. */
record Changes(Terms terms, Sampler sampler) {
    /** Dropping comes last, because it takes away what the others change. */
    List<Workload> all() {
        return List.of(mixed(), floor(), update(), mergeVertex(), mergeEdge(), drop());
    }

    /** Timed in each engine's turn, because the disk's pace changes from minute to minute. */
    static Workload floor() {
        return new Workload(
                "floor",
                "The disk alone: one synchronous write of 256 bytes",
                (random, sequence) -> Map.of(),
                Query.bareWrite());
    }

    private Workload mixed() {
        var queries = new Query[10];
        Arrays.fill(queries, new Patterns(terms, sampler).hop());
        queries[0] = setNumber();
        return new Workload("mixed", "Nine one-hop reads to one update", this::anyoneAndValue, queries);
    }

    private Workload update() {
        return new Workload("update", "Look-up, set a property, commit", this::anyoneAndValue, setNumber())
                .provedBy(readNumber());
    }

    private Workload mergeVertex() {
        return new Workload(
                        "merge-vertex",
                        "`mergeV`, of which half create, commit",
                        (random, sequence) -> sequence % 2 == 0
                                ? anyoneAndValue(random, sequence)
                                : Map.of("key", terms.freshKey().apply(sequence), "value", value(random)),
                        write(
                                (g, a) -> g.mergeV(new HashMap<>(
                                                Map.of(T.label, terms.label(), terms.key(), a.get("key"))))
                                        .option(Merge.onCreate, Map.<Object, Object>of(terms.number(), a.get("value")))
                                        .option(Merge.onMatch, Map.<Object, Object>of(terms.number(), a.get("value")))
                                        .count(),
                                "MERGE (p:<label> {<key>: $key}) SET p.<number> = $value RETURN count(*)"))
                .provedBy(readNumber());
    }

    private Workload mergeEdge() {
        return new Workload(
                        "merge-edge",
                        "`mergeE`, of which half create, commit",
                        (random, sequence) -> {
                            Map<String, Object> values =
                                    new HashMap<>(sampler.connected(sequence % 2 == 0 ? 1 : 4, random));
                            values.put("value", value(random));
                            return values;
                        },
                        write(
                                (g, a) -> mergeEdge(
                                                terms.start(g, a)
                                                        .as("from")
                                                        .V()
                                                        .has(terms.label(), terms.key(), a.get("other"))
                                                        .as("to"),
                                                terms.edge())
                                        .property(terms.edgeNumber(), a.get("value"))
                                        .count(),
                                "<start>, (q:<label> {<key>: $other}) MERGE (p)-[e:<edge>]->(q) SET e.<edgeNumber> = $value RETURN count(*)"))
                .provedBy(Query.read(
                                (g, a) -> terms.start(g, a).outE(terms.edge()).values(terms.edgeNumber()))
                        .withCypher(terms.into("<start>-[e:<edge>]->() RETURN e.<edgeNumber>")));
    }

    /** Finds or adds the edge between the steps labelled {@code from} and {@code to}. */
    static GraphTraversal<Vertex, Edge> mergeEdge(GraphTraversal<Vertex, Vertex> ends, String label) {
        return ends.mergeE(new HashMap<>(Map.of(T.label, label, Direction.OUT, Merge.outV, Direction.IN, Merge.inV)))
                .option(Merge.outV, __.select("from"))
                .option(Merge.inV, __.select("to"));
    }

    private Workload drop() {
        return new Workload(
                        "drop",
                        "`drop` a vertex with its edges, commit",
                        (random, sequence) -> Map.of("key", sampler.distinctKey(sequence)),
                        write((g, a) -> terms.start(g, a).drop(), "<start> DETACH DELETE p"))
                .provedBy(readNumber())
                .atMost(sampler.size() / 4);
    }

    private Query setNumber() {
        return write(
                (g, a) -> terms.start(g, a)
                        .property(terms.number(), a.get("value"))
                        .count(),
                "<start> SET p.<number> = $value RETURN count(*)");
    }

    private Query readNumber() {
        return Query.read((g, a) -> terms.start(g, a).values(terms.number()))
                .withCypher(terms.into("<start> RETURN p.<number>"));
    }

    private Map<String, Object> anyoneAndValue(SplittableRandom random, long sequence) {
        return Map.of("key", sampler.any(terms.key(), random), "value", value(random));
    }

    /** All but certain to differ from the old value, so that no engine can skip the write. */
    private static int value(SplittableRandom random) {
        return random.nextInt(1_000_000);
    }

    private Query write(Query.Gremlin gremlin, String cypher) {
        return Query.write(gremlin).withCypher(terms.into(cypher));
    }
}
