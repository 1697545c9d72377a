package dev.cardea.example;

import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.attribute.Geoshape;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.PropertyKey;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** The graph of JanusGraph's tutorial: 12 vertices, 17 edges, and an index of each shape. */
public final class GraphOfTheGods {
    private GraphOfTheGods() {}

    /** Declares the schema and commits the data, with mixed indexes on the backend {@code search}. */
    public static void load(CardeaGraph graph) {
        load(graph, "search", true);
    }

    public static void loadWithoutMixedIndex(CardeaGraph graph, boolean uniqueName) {
        load(graph, null, uniqueName);
    }

    /** @param backend null for no mixed indexes */
    public static void load(CardeaGraph graph, @Nullable String backend, boolean uniqueName) {
        try (CardeaManagement management = graph.openManagement()) {
            declare(management, backend, uniqueName);
            management.commit();
        }
        try (CardeaTransaction tx = graph.newTransaction()) {
            populate(tx);
            tx.commit();
        }
    }

    private static void declare(CardeaManagement management, @Nullable String backend, boolean uniqueName) {
        PropertyKey name =
                management.makePropertyKey("name").dataType(String.class).make();
        PropertyKey age =
                management.makePropertyKey("age").dataType(Integer.class).make();
        PropertyKey time =
                management.makePropertyKey("time").dataType(Integer.class).make();
        PropertyKey reason =
                management.makePropertyKey("reason").dataType(String.class).make();
        PropertyKey place =
                management.makePropertyKey("place").dataType(Geoshape.class).make();
        List.of("titan", "god", "demigod", "human", "monster", "location")
                .forEach(label -> management.makeVertexLabel(label).make());
        List.of("father", "mother")
                .forEach(label -> management
                        .makeEdgeLabel(label)
                        .multiplicity(Multiplicity.MANY2ONE)
                        .make());
        List.of("lives", "pet", "brother")
                .forEach(label -> management.makeEdgeLabel(label).make());
        management.buildEdgeIndex(
                management.makeEdgeLabel("battled").make(), "battlesByTime", Direction.BOTH, Order.desc, time);
        CardeaManagement.IndexBuilder byName =
                management.buildIndex("name", Vertex.class).addKey(name);
        (uniqueName ? byName.unique() : byName).buildCompositeIndex();
        if (backend != null) {
            management.buildIndex("vertices", Vertex.class).addKey(age).buildMixedIndex(backend);
            management
                    .buildIndex("edges", Edge.class)
                    .addKey(reason)
                    .addKey(place)
                    .buildMixedIndex(backend);
        }
    }

    private static void populate(Graph graph) {
        Vertex saturn = graph.addVertex(T.label, "titan", "name", "saturn", "age", 10_000);
        Vertex jupiter = graph.addVertex(T.label, "god", "name", "jupiter", "age", 5000);
        Vertex neptune = graph.addVertex(T.label, "god", "name", "neptune", "age", 4500);
        Vertex pluto = graph.addVertex(T.label, "god", "name", "pluto", "age", 4000);
        Vertex hercules = graph.addVertex(T.label, "demigod", "name", "hercules", "age", 30);
        Vertex alcmene = graph.addVertex(T.label, "human", "name", "alcmene", "age", 45);
        Vertex nemean = graph.addVertex(T.label, "monster", "name", "nemean");
        Vertex hydra = graph.addVertex(T.label, "monster", "name", "hydra");
        Vertex cerberus = graph.addVertex(T.label, "monster", "name", "cerberus");
        Vertex sky = graph.addVertex(T.label, "location", "name", "sky");
        Vertex sea = graph.addVertex(T.label, "location", "name", "sea");
        Vertex tartarus = graph.addVertex(T.label, "location", "name", "tartarus");

        jupiter.addEdge("father", saturn);
        hercules.addEdge("father", jupiter);
        hercules.addEdge("mother", alcmene);
        pluto.addEdge("pet", cerberus);
        List<Vertex> brothers = List.of(jupiter, neptune, pluto);
        for (Vertex one : brothers) {
            brothers.stream().filter(other -> !other.equals(one)).forEach(other -> one.addEdge("brother", other));
        }
        jupiter.addEdge("lives", sky, "reason", "loves fresh breezes");
        neptune.addEdge("lives", sea, "reason", "loves waves");
        pluto.addEdge("lives", tartarus, "reason", "no fear of death");
        cerberus.addEdge("lives", tartarus);
        hercules.addEdge("battled", nemean, "time", 1, "place", Geoshape.point(38.1, 23.7));
        hercules.addEdge("battled", hydra, "time", 2, "place", Geoshape.point(37.7, 23.9));
        hercules.addEdge("battled", cerberus, "time", 12, "place", Geoshape.point(39, 22));
    }
}
