package dev.cardea.bench.suite;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gte;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;

import com.google.common.base.Ascii;
import dev.cardea.bench.data.AirRoutes;
import dev.cardea.bench.workload.Answer;
import dev.cardea.bench.workload.Arguments;
import dev.cardea.bench.workload.Contender;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** What a user of air-routes might ask. The engine was not tuned against these, so they show how far its speed carries. */
record Questions(Sampler sampler) {
    private static final String START = "MATCH (p:airport {code: $key}) ";
    private static final String IN_COUNTRY = "MATCH (p:airport {country: $country}) ";
    private static final String ENDS = "MATCH (p:airport {code: $key}), (q:airport {code: $other}) ";

    static Plan plan(Inputs inputs) {
        AirRoutes routes = inputs.readAirRoutes();
        var questions = new Questions(new Sampler(routes, Terms.AIR));
        return new Plan(
                routes,
                List.of(new Patterns(Terms.AIR, questions.sampler()).twoHops()),
                Stream.of(
                                questions.aboutAnAirport(),
                                questions.aboutAJourney(),
                                questions.aboutACountry(),
                                questions.aboutTheWorld())
                        .flatMap(List::stream)
                        .toList());
    }

    private List<Workload> aboutAnAirport() {
        return List.of(
                ask(
                                "longest-flights",
                                "An airport's five longest flights",
                                (g, a) -> start(g, a)
                                        .outE("route")
                                        .order()
                                        .by("dist", desc)
                                        .by(__.inV().values("code"))
                                        .limit(5)
                                        .project("to", "miles")
                                        .by(__.inV().values("code"))
                                        .by("dist"),
                                START + "MATCH (p)-[r:route]->(n) WITH r, n ORDER BY r.dist DESC, n.code LIMIT 5"
                                        + " RETURN {to: n.code, miles: r.dist}")
                        .answering(Answer.Shape.ORDERED),
                ask(
                        "countries-served",
                        "The countries that an airport flies to",
                        (g, a) -> start(g, a)
                                .out("route")
                                .in("contains")
                                .hasLabel("country")
                                .dedup()
                                .values("desc"),
                        START + "MATCH (p)-[:route]->()<-[:contains]-(c:country) WITH DISTINCT c RETURN c.desc"),
                ask(
                        "abroad",
                        "An airport's destinations abroad",
                        (g, a) -> start(g, a)
                                .as("p")
                                .out("route")
                                .where(neq("p"))
                                .by("country")
                                .values("code"),
                        START + "MATCH (p)-[:route]->(n) WHERE n.country <> p.country RETURN n.code"),
                ask(
                        "triangles",
                        "Count the round trips of three flights",
                        (g, a) -> start(g, a)
                                .as("p")
                                .out("route")
                                .out("route")
                                .out("route")
                                .where(P.eq("p"))
                                .count(),
                        START + "MATCH (p)-[:route]->()-[:route]->()-[:route]->(p) RETURN count(*)"),
                ask(
                        "short-hops",
                        "Count the airports within three flights of under 500 miles each",
                        (g, a) -> start(g, a)
                                .repeat(__.outE("route").has("dist", lt(500)).inV())
                                .emit()
                                .times(3)
                                .dedup()
                                .count(),
                        START
                                + "MATCH (p)-[r:route*1..3]->(n) WHERE all(leg IN r WHERE leg.dist < 500) RETURN count(DISTINCT n)"),
                ask(
                        "size-class",
                        "Call each destination large or small by its runways",
                        (g, a) -> start(g, a)
                                .out("route")
                                .project("code", "size")
                                .by("code")
                                .by(__.choose(__.has("runways", gte(3)), __.constant("large"), __.constant("small"))),
                        START + "MATCH (p)-[:route]->(n)"
                                + " RETURN {code: n.code, size: CASE WHEN n.runways >= 3 THEN 'large' ELSE 'small' END}"));
    }

    private List<Workload> aboutAJourney() {
        return List.of(
                between(
                        "stopovers",
                        "Where to change between two airports",
                        (g, a) -> start(g, a)
                                .out("route")
                                .where(__.out("route").has("airport", "code", a.get("other")))
                                .values("code"),
                        ENDS + "MATCH (p)-[:route]->(n)-[:route]->(q) RETURN n.code"),
                between(
                                "shortest-detour",
                                "The three shortest journeys with one stop, in miles",
                                (g, a) -> g.withSack(0)
                                        .V()
                                        .has("airport", "code", a.get("key"))
                                        .repeat(__.outE("route")
                                                .sack(Operator.sum)
                                                .by("dist")
                                                .inV())
                                        .times(2)
                                        .has("airport", "code", a.get("other"))
                                        .sack()
                                        .order()
                                        .limit(3),
                                ENDS
                                        + "MATCH (p)-[r:route]->()-[s:route]->(q) RETURN r.dist + s.dist AS miles ORDER BY miles LIMIT 3")
                        .answering(Answer.Shape.ORDERED),
                between(
                        "shared-destinations",
                        "The destinations that two airports share",
                        (g, a) -> start(g, a)
                                .out("route")
                                .as("n")
                                .in("route")
                                .has("airport", "code", a.get("other"))
                                .select("n")
                                .values("city"),
                        ENDS + "MATCH (p)-[:route]->(n)<-[:route]-(q) RETURN n.city"));
    }

    private List<Workload> aboutACountry() {
        return List.of(
                ask(
                                "busiest",
                                "A country's five airports with most routes",
                                (g, a) -> inCountry(g, a)
                                        .order()
                                        .by(__.outE("route").count(), desc)
                                        .by("code")
                                        .limit(5)
                                        .values("code"),
                                IN_COUNTRY
                                        + "WITH p ORDER BY COUNT { (p)-[:route]->() } DESC, p.code LIMIT 5 RETURN p.code")
                        .answering(Answer.Shape.ORDERED),
                ask(
                        "domestic",
                        "Count a country's domestic routes",
                        (g, a) -> inCountry(g, a)
                                .out("route")
                                .has("country", a.get("country"))
                                .count(),
                        IN_COUNTRY + "MATCH (p)-[:route]->(n) WHERE n.country = $country RETURN count(*)"),
                ask(
                                "regions",
                                "The longest runway in each region of a country",
                                (g, a) -> inCountry(g, a)
                                        .group()
                                        .by("region")
                                        .by(__.values("longest").max()),
                                IN_COUNTRY + "RETURN p.region, max(p.longest)")
                        .answering(Answer.Shape.GROUPED),
                ask(
                        "mean-elevation",
                        "The mean elevation of a country's airports",
                        Query.read((g, a) -> inCountry(g, a).values("elev").mean())
                                // It would ask a composite index for the mean, and throw.
                                .rephrasedFor(
                                        Contender.JANUSGRAPH,
                                        (g, a) -> inCountry(g, a)
                                                .values("elev")
                                                .fold()
                                                .mean(Scope.local)),
                        IN_COUNTRY + "RETURN avg(p.elev)"),
                ask(
                                "partners",
                                "Count a country's routes to each country",
                                (g, a) -> inCountry(g, a)
                                        .out("route")
                                        .groupCount()
                                        .by("country"),
                                IN_COUNTRY + "MATCH (p)-[:route]->(n) RETURN n.country, count(*)")
                        .answering(Answer.Shape.GROUPED));
    }

    private List<Workload> aboutTheWorld() {
        return List.of(
                ask(
                        "no-flights",
                        "The airports without a route",
                        (g, a) ->
                                g.V().hasLabel("airport").not(__.bothE("route")).values("code"),
                        "MATCH (p:airport) WHERE NOT (p)-[:route]-() RETURN p.code"),
                ask(
                        "long-haul",
                        "The routes over 8,000 miles, with both ends",
                        (g, a) -> g.E().hasLabel("route")
                                .has("dist", gt(8000))
                                .project("from", "to")
                                .by(__.outV().values("code"))
                                .by(__.inV().values("code")),
                        "MATCH (p)-[r:route]->(q) WHERE r.dist > 8000 RETURN {from: p.code, to: q.code}"),
                ask(
                                "continents",
                                "Count the airports of each continent",
                                (g, a) -> g.V().hasLabel("continent")
                                        .group()
                                        .by("desc")
                                        .by(__.out("contains").count()),
                                "MATCH (c:continent) RETURN c.desc, COUNT { (c)-[:contains]->() }")
                        .answering(Answer.Shape.GROUPED),
                ask(
                                "highest",
                                "The ten highest airports",
                                (g, a) -> g.V().hasLabel("airport")
                                        .order()
                                        .by("elev", desc)
                                        .by("code")
                                        .limit(10)
                                        .valueMap("code", "elev"),
                                "MATCH (p:airport) WITH p ORDER BY p.elev DESC, p.code LIMIT 10 RETURN p {.code, .elev}")
                        .answering(Answer.Shape.ORDERED),
                ask(
                        "city-prefix",
                        "The airports of cities that begin with some letters",
                        (g, a) -> g.V().has("airport", "city", TextP.startingWith((String) a.get("letters")))
                                .values("code"),
                        "MATCH (p:airport) WHERE p.city STARTS WITH $letters RETURN p.code"),
                ask(
                        "box",
                        "The airports in a box of latitude and longitude",
                        Query.read(Questions::inBox)
                                // Its Lucene index misses the negative numbers below a bound, so there the bound is
                                // tested afterwards.
                                .rephrasedFor(
                                        Contender.JANUSGRAPH,
                                        (g, a) -> a.number("lat") > 0
                                                ? inBox(g, a)
                                                : g.V().has("airport", "lat", P.gte(a.number("lat")))
                                                        .fold()
                                                        .unfold()
                                                        .has("lat", P.lt(a.number("lat") + 5))
                                                        .has("lon", P.between(-10.0, 120.0))
                                                        .values("code")),
                        "MATCH (p:airport) WHERE $lat <= p.lat < $lat + 5 AND -10 <= p.lon < 120 RETURN p.code"));
    }

    private Workload ask(String id, String title, Query.Gremlin gremlin, String cypher) {
        return ask(id, title, Query.read(gremlin), cypher);
    }

    private Workload ask(String id, String title, Query query, String cypher) {
        return new Workload(
                id,
                title,
                (random, sequence) -> {
                    Map<String, Object> values = new HashMap<>(Map.of(
                            "key", sampler.any("code", random),
                            "country", sampler.any("country", random),
                            "letters",
                                    Ascii.truncate(sampler.any("city", random).toString(), 3, ""),
                            "lat", sampler.any("lat", random)));
                    // Neo4j would convert the unused ones too.
                    values.keySet().removeIf(name -> !cypher.contains("$" + name));
                    return values;
                },
                query.withCypher(cypher));
    }

    private Workload between(String id, String title, Query.Gremlin gremlin, String cypher) {
        return new Workload(
                id,
                title,
                (random, sequence) -> sampler.connected(2, random),
                Query.read(gremlin).withCypher(cypher));
    }

    private static GraphTraversal<Vertex, Object> inBox(GraphTraversalSource g, Arguments a) {
        return g.V().has("airport", "lat", P.between(a.number("lat"), a.number("lat") + 5))
                .has("lon", P.between(-10.0, 120.0))
                .values("code");
    }

    private static GraphTraversal<Vertex, Vertex> start(GraphTraversalSource g, Arguments arguments) {
        return Terms.AIR.start(g, arguments);
    }

    private static GraphTraversal<Vertex, Vertex> inCountry(GraphTraversalSource g, Arguments arguments) {
        return g.V().has("airport", "country", arguments.get("country"));
    }
}
