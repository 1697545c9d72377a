package dev.cardea.bench.suite;

import dev.cardea.bench.data.Hubs;
import dev.cardea.bench.workload.Arguments;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The same work on a vertex with a thousand edges and on one with millions. */
final class HubWorkloads {
    private HubWorkloads() {}

    static Plan comparison(Inputs inputs) {
        Hubs hubs = Hubs.atScale(inputs.scale());
        List<Workload> workloads = new ArrayList<>();

        workloads.addAll(onBoth(
                hubs,
                "limit",
                "`limit(10)`",
                Query.read((g, a) -> hub(g, a).out("links").limit(10).label())));
        workloads.addAll(onBoth(
                hubs,
                "degree",
                "The degree",
                Query.read((g, a) -> hub(g, a).outE("links").count())));
        // The edge is always there, so nothing is written and no sync hides the search.
        workloads.addAll(onBoth(
                hubs,
                "find",
                "`mergeE` finds the edge to a neighbour",
                Query.read(
                        (g, a) -> Changes.mergeEdge(ends(g, a), "links").inV().values("uid"))));
        for (Workload adding : onBoth(
                hubs,
                "add",
                "Add an edge, commit",
                Query.write((g, a) -> ends(g, a).addE("links").from("from").count()))) {
            workloads.add(adding.atMost(Hubs.SHARED_LEAVES));
        }
        return new Plan(hubs, List.of(), workloads);
    }

    static Plan walk(Inputs inputs) {
        Hubs hubs = Hubs.atScale(inputs.scale());
        var walk = new Workload(
                "walk",
                "Walk every edge and read its other end, per edge",
                (random, sequence) -> Map.of("hub", Hubs.LARGE),
                Query.read((g, a) -> hub(g, a).outE("links").inV().values("uid").count()));
        return new Plan(hubs, List.of(), List.of(walk.perElement(hubs.leaves())));
    }

    private static List<Workload> onBoth(Hubs hubs, String id, String title, Query query) {
        return List.of(
                on(Hubs.SMALL, Hubs.SHARED_LEAVES, id + "-small", title, query),
                on(Hubs.LARGE, hubs.leaves(), id + "-large", title, query).comparedWith("hub/" + id + "-small"));
    }

    private static Workload on(long hub, int edges, String id, String title, Query query) {
        return new Workload(
                id,
                String.format(Locale.ROOT, "%s, at %,d edges", title, edges),
                (random, sequence) -> Map.of("hub", hub, "leaf", random.nextLong(Hubs.SHARED_LEAVES)),
                query);
    }

    private static GraphTraversal<Vertex, Vertex> hub(GraphTraversalSource g, Arguments arguments) {
        return g.V().has("item", "uid", arguments.get("hub"));
    }

    private static GraphTraversal<Vertex, Vertex> ends(GraphTraversalSource g, Arguments arguments) {
        return hub(g, arguments)
                .as("from")
                .V()
                .has("item", "uid", arguments.get("leaf"))
                .as("to");
    }
}
