package dev.cardea.bench.suite;

import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;

import dev.cardea.bench.data.SocialGraph;
import dev.cardea.bench.workload.Answer;
import dev.cardea.bench.workload.Arguments;
import dev.cardea.bench.workload.Contender;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The everyday reads and the smallest write, on the social graph. */
record SocialWorkloads(SocialGraph graph) {
    private static final String PERSON = "MATCH (p:person {uid: $uid}) ";

    List<Workload> all() {
        return List.of(
                lookUp(),
                equality(),
                either(),
                range(),
                word(),
                hop(),
                filteredEdges(),
                twoHops(),
                threeHops(),
                countLabel(),
                groupCount(),
                degree(),
                commit("commit", "Add a vertex and an edge, commit", 1));
    }

    Plan plan(List<Workload> workloads) {
        return new Plan(graph, List.of(twoHops(), filteredEdges()), workloads);
    }

    Workload lookUp() {
        return new Workload(
                "lookup",
                "Look-up by a unique key, read one property",
                this::anyone,
                Query.read((g, a) -> person(g, a).values("name")).withCypher(PERSON + "RETURN p.name"));
    }

    Workload hop() {
        return hop("hop", "Look-up, one hop, read a property");
    }

    Workload hop(String id, String title) {
        return new Workload(
                id,
                title,
                this::anyone,
                Query.read((g, a) -> person(g, a).out("knows").values("name"))
                        .withCypher(PERSON + "MATCH (p)-[:knows]->(f) RETURN f.name"));
    }

    Workload filteredEdges() {
        return new Workload(
                "edge-filter",
                "Look-up, filter its edges by a property, read the neighbours",
                (random, sequence) -> Map.of("uid", graph.anyUid(random), "since", SocialGraph.anyYear(random)),
                Query.read((g, a) -> person(g, a)
                                .outE("knows")
                                .has("since", gt(a.get("since")))
                                .inV()
                                .values("name"))
                        .withCypher(PERSON + "MATCH (p)-[k:knows]->(f) WHERE k.since > $since RETURN f.name"));
    }

    Workload twoHops() {
        return new Workload(
                "two-hops",
                "Two hops, filter, `dedup`",
                (random, sequence) -> Map.of("uid", graph.anyUid(random), "age", SocialGraph.anyAge(random)),
                Query.read((g, a) -> person(g, a)
                                .out("knows")
                                .out("knows")
                                .has("age", gt(a.get("age")))
                                .dedup()
                                .values("name"))
                        .withCypher(
                                PERSON
                                        + "MATCH (p)-[:knows]->()-[:knows]->(f) WHERE f.age > $age WITH DISTINCT f RETURN f.name"));
    }

    Workload groupCount() {
        return groupCount("group-count", "`groupCount` of a label by an unindexed key");
    }

    Workload groupCount(String id, String title) {
        return new Workload(
                        id,
                        title,
                        (random, sequence) -> Map.of(),
                        Query.read((g, a) ->
                                        g.V().hasLabel("person").groupCount().by("age"))
                                .withCypher("MATCH (p:person) RETURN p.age, count(*)"))
                .answering(Answer.Shape.GROUPED);
    }

    Workload degree() {
        return new Workload(
                "degree",
                "Count the vertices over a given degree",
                (random, sequence) -> Map.of("degree", random.nextLong(15, 25)),
                Query.read((g, a) -> g.V().hasLabel("person")
                                .where(__.outE("knows").count().is(gt(a.get("degree"))))
                                .count())
                        .withCypher("MATCH (p:person) WHERE COUNT { (p)-[:knows]->() } > $degree RETURN count(p)"));
    }

    /** Each workload of a suite needs a {@code series} of its own, which keeps the new keys apart. */
    Workload commit(String id, String title, int series) {
        return new Workload(
                        id,
                        title,
                        (random, sequence) ->
                                Map.of("uid", graph.anyUid(random), "fresh", series * 1_000_000_000L + sequence),
                        Query.write((g, a) -> person(g, a)
                                        .as("known")
                                        .addV("person")
                                        .property("uid", a.get("fresh"))
                                        .property("age", 30)
                                        .addE("knows")
                                        .to("known")
                                        .property("since", 2025)
                                        .count())
                                .withCypher(
                                        PERSON
                                                + "CREATE (:person {uid: $fresh, age: 30})-[:knows {since: 2025}]->(p) RETURN count(*)"))
                .provedBy(Query.read((g, a) -> g.V().has("person", "uid", a.get("fresh"))
                                .out("knows")
                                .values("name"))
                        .withCypher("MATCH (:person {uid: $fresh})-[:knows]->(f) RETURN f.name"));
    }

    Map<String, Object> anyone(SplittableRandom random, long sequence) {
        return Map.of("uid", graph.anyUid(random));
    }

    private Workload equality() {
        return new Workload(
                "equality",
                "Indexed equality (100 rows), then an unindexed filter",
                (random, sequence) -> Map.of("city", graph.anyCity(random), "age", SocialGraph.anyAge(random)),
                Query.read((g, a) -> g.V().has("person", "city", a.get("city"))
                                .has("age", gt(a.get("age")))
                                .values("name"))
                        .withCypher("MATCH (p:person {city: $city}) WHERE p.age > $age RETURN p.name"));
    }

    @SuppressWarnings("unchecked") // union() takes a generic array.
    private Workload either() {
        return new Workload(
                "or",
                "`or()` of two indexed keys",
                (random, sequence) -> Map.of("uid", graph.anyUid(random), "name", graph.anyName(random)),
                Query.read((g, a) -> g.V().hasLabel("person")
                                .or(__.has("uid", a.get("uid")), __.has("name", a.get("name")))
                                .values("age"))
                        .rephrasedFor(
                                Contender.TINKERGRAPH,
                                (g, a) -> g.union(
                                                __.V().has("person", "uid", a.get("uid")),
                                                __.V().has("person", "name", a.get("name")))
                                        .dedup()
                                        .values("age"))
                        .withCypher("MATCH (p:person) WHERE p.uid = $uid OR p.name = $name RETURN p.age")
                        .withSql("SELECT age FROM person WHERE uid = :uid OR name = :name"));
    }

    private Workload range() {
        return new Workload(
                        "range",
                        "Indexed range, order, first 10",
                        (random, sequence) -> {
                            double low = random.nextDouble(0.99);
                            return Map.of("low", low, "high", low + 0.01);
                        },
                        Query.read((g, a) -> g.V().has("person", "score", P.between(a.get("low"), a.get("high")))
                                        .order()
                                        .by("score")
                                        .limit(10)
                                        .values("name"))
                                .withCypher("MATCH (p:person) WHERE p.score >= $low AND p.score < $high"
                                        + " WITH p ORDER BY p.score LIMIT 10 RETURN p.name")
                                .withSql(
                                        "SELECT name FROM person WHERE score >= :low AND score < :high ORDER BY score LIMIT 10"))
                .answering(Answer.Shape.ORDERED);
    }

    private Workload word() {
        return new Workload(
                "text",
                "One word in a text index (40 hits)",
                (random, sequence) -> Map.of("word", graph.anyWord(random)),
                Query.search(search -> (g, a) -> g.V().has("person", "bio", search.hasWord(a.get("word")))
                                .values("name"))
                        .withCypher(
                                "CALL db.index.fulltext.queryNodes('person_bio', $word) YIELD node RETURN node.name"));
    }

    private Workload threeHops() {
        return new Workload(
                "three-hops",
                "Three hops, count distinct",
                this::anyone,
                Query.read((g, a) -> person(g, a)
                                .out("knows")
                                .out("knows")
                                .out("knows")
                                .dedup()
                                .count())
                        // One pattern may not use an edge twice, as Gremlin's walks may.
                        .withCypher(PERSON + "MATCH (p)-[:knows]->()-[:knows]->(m) WITH DISTINCT m"
                                + " MATCH (m)-[:knows]->(f) RETURN count(DISTINCT f)"));
    }

    private static Workload countLabel() {
        return new Workload(
                "count",
                "Count a label",
                (random, sequence) -> Map.of(),
                Query.read((g, a) -> g.V().hasLabel("person").count()).withCypher("MATCH (p:person) RETURN count(p)"));
    }

    private static GraphTraversal<Vertex, Vertex> person(GraphTraversalSource g, Arguments arguments) {
        return g.V().has("person", "uid", arguments.get("uid"));
    }
}
