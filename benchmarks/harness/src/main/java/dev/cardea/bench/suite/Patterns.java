package dev.cardea.bench.suite;

import dev.cardea.bench.workload.Answer;
import dev.cardea.bench.workload.Arguments;
import dev.cardea.bench.workload.Contender;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The reads that applications are made of, for any graph that has the {@link Terms}. */
record Patterns(Terms terms, Sampler sampler) {
    private static final int PAGE = 20;

    /** The longest walk between the ends of a shortest path is {@code reach} edges. */
    List<Workload> all(int reach) {
        return List.of(
                fromAnyone(
                        "value-map",
                        "One hop, `valueMap`",
                        (g, a) -> neighbours(g, a).valueMap(),
                        "RETURN properties(n)"),
                fromAnyone(
                        "element-map",
                        "One hop, `elementMap`",
                        (g, a) -> neighbours(g, a).elementMap(),
                        "RETURN n {.*, id: id(n), label: labels(n)[0]}"),
                fromAnyone(
                        "project",
                        "One hop, `project` a property and the degree",
                        (g, a) -> neighbours(g, a)
                                .project("name", "degree")
                                .by(terms.name())
                                .by(__.outE(terms.edge()).count()),
                        "RETURN {name: n.<name>, degree: COUNT { (n)-[:<edge>]->() }}"),
                path(),
                shortestPath(reach),
                group(),
                top(),
                strangers(),
                having(),
                labels(),
                paging(),
                text(
                        "text-literals",
                        "One hop as text, with changing literals",
                        textHop().withLiterals()),
                text("text-variables", "One hop as text, with a variable", textHop()));
    }

    /** The four reads that the social graph has in its main table. */
    List<Workload> basics() {
        return List.of(
                new Workload(
                        "lookup",
                        "Look-up by a unique key, read one property",
                        this::anyone,
                        read((g, a) -> terms.start(g, a).values(terms.name()), "<start> RETURN p.<name>")),
                range(),
                new Workload("hop", "Look-up, one hop, read a property", this::anyone, hop()),
                twoHops());
    }

    Query hop() {
        return read((g, a) -> neighbours(g, a).values(terms.name()), "<start>-[:<edge>]->(n) RETURN n.<name>");
    }

    Workload twoHops() {
        return fromAnyone(
                "two-hops",
                "Two hops, `dedup`, read a property",
                (g, a) -> neighbours(g, a).out(terms.edge()).dedup().values(terms.name()),
                "MATCH (n)-[:<edge>]->(f) WITH DISTINCT f RETURN f.<name>");
    }

    Map<String, Object> anyone(SplittableRandom random, long sequence) {
        return Map.of("key", sampler.any(terms.key(), random));
    }

    private Workload range() {
        return new Workload(
                        "range",
                        "Indexed range, order, first 10",
                        (random, sequence) -> Map.of("low", sampler.any(terms.ranked(), random)),
                        read(
                                        (g, a) -> ranking(g, a).limit(10).values(terms.name()),
                                        "MATCH (p:<label>) WHERE p.<ranked> >= $low WITH p ORDER BY p.<ranked> LIMIT 10 RETURN p.<name>")
                                .withSql(
                                        terms.into(
                                                "SELECT <name> FROM <label> WHERE <ranked> >= :low ORDER BY <ranked> LIMIT 10")))
                .answering(Answer.Shape.ORDERED);
    }

    private Workload path() {
        return fromAnyone(
                "path",
                "Two hops, `path`",
                (g, a) -> neighbours(g, a).out(terms.edge()).path().by(terms.key()),
                "MATCH (n)-[:<edge>]->(f) RETURN [p.<key>, n.<key>, f.<key>]");
    }

    /** Engines may find different paths, so the answer is the length. */
    private Workload shortestPath(int reach) {
        Query query = read(
                (g, a) -> terms.start(g, a)
                        .repeat(__.out(terms.edge()).simplePath())
                        .until(__.has(terms.label(), terms.key(), a.get("other")))
                        .limit(1)
                        .path()
                        .count(Scope.local),
                "<start>, (q:<label> {<key>: $other}) MATCH s = shortestPath((p)-[:<edge>*]->(q)) RETURN length(s) + 1");
        // TinkerPop's own limit() looks for one more path, and without a bound may never end.
        for (Contender peer : List.of(Contender.JANUSGRAPH, Contender.ARCADEDB, Contender.TINKERGRAPH)) {
            query.rephrasedFor(
                    peer,
                    (g, a) -> terms.start(g, a)
                            .repeat(__.out(terms.edge()).simplePath())
                            .emit()
                            .times(reach)
                            .has(terms.label(), terms.key(), a.get("other"))
                            .limit(1)
                            .path()
                            .count(Scope.local));
        }
        return new Workload(
                "shortest-path",
                "Shortest path by `repeat().until()`, up to " + reach + " edges",
                (random, sequence) -> sampler.connected(reach, random),
                query);
    }

    private Workload group() {
        return fromAnyone(
                        "group",
                        "Two hops, `group` and sum",
                        (g, a) -> neighbours(g, a)
                                .out(terms.edge())
                                .group()
                                .by(terms.category())
                                .by(__.values(terms.number()).sum()),
                        "MATCH (n)-[:<edge>]->(f) RETURN f.<category>, sum(f.<number>)")
                .answering(Answer.Shape.GROUPED);
    }

    private Workload top() {
        return fromAnyone(
                        "order",
                        "Two hops, `dedup`, `order`, first 10",
                        (g, a) -> neighbours(g, a)
                                .out(terms.edge())
                                .dedup()
                                .order()
                                .by(terms.number(), Order.desc)
                                .by(terms.key())
                                .limit(10)
                                .values(terms.name()),
                        "MATCH (n)-[:<edge>]->(f) WITH DISTINCT f ORDER BY f.<number> DESC, f.<key> LIMIT 10 RETURN f.<name>")
                .answering(Answer.Shape.ORDERED);
    }

    private Workload strangers() {
        return fromAnyone(
                "where-without",
                "Two hops, `where` neither the start nor a neighbour",
                (g, a) -> terms.start(g, a)
                        .as("start")
                        .out(terms.edge())
                        .aggregate("near")
                        .out(terms.edge())
                        .where(P.neq("start"))
                        .where(P.without("near"))
                        .dedup()
                        .values(terms.name()),
                "MATCH (n)-[:<edge>]->(f) WITH DISTINCT p, f WHERE f <> p AND NOT (p)-[:<edge>]->(f) RETURN f.<name>");
    }

    private Workload having() {
        return new Workload(
                "where-exists",
                "One hop, `where` a further hop finds a match",
                (random, sequence) ->
                        Map.of("key", sampler.any(terms.key(), random), "number", sampler.any(terms.number(), random)),
                read(
                        (g, a) -> neighbours(g, a)
                                .where(__.out(terms.edge()).has(terms.number(), P.gt(a.get("number"))))
                                .values(terms.name()),
                        "<start>-[:<edge>]->(n) WHERE EXISTS { (n)-[:<edge>]->(f) WHERE f.<number> > $number } RETURN n.<name>"));
    }

    private Workload labels() {
        return new Workload(
                        "labels",
                        "Count the neighbours of each label, over all edges",
                        this::anyone,
                        read(
                                (g, a) -> terms.start(g, a).both().groupCount().by(T.label),
                                "<start>--(n) RETURN labels(n)[0], count(*)"))
                .answering(Answer.Shape.GROUPED);
    }

    private Workload paging() {
        return new Workload(
                        "paging",
                        "One of the first 25 pages of 20, in an index's order",
                        (random, sequence) -> Map.of("low", -90.0, "skipped", PAGE * random.nextInt(25)),
                        read(
                                        (g, a) -> ranking(g, a)
                                                .skip((Integer) a.get("skipped"))
                                                .limit(PAGE)
                                                .values(terms.name()),
                                        "MATCH (p:<label>) WHERE p.<ranked> >= $low WITH p ORDER BY p.<ranked> SKIP $skipped LIMIT "
                                                + PAGE + " RETURN p.<name>")
                                .withSql(terms.into(
                                        "SELECT <name> FROM <label> WHERE <ranked> >= :low ORDER BY <ranked> SKIP :skipped LIMIT "
                                                + PAGE)))
                .answering(Answer.Shape.ORDERED);
    }

    private Workload text(String id, String title, Query query) {
        return new Workload(id, title, (random, sequence) -> Map.of("wanted", sampler.any(terms.key(), random)), query);
    }

    /** The variable is not called {@code key}, which is a word of Gremlin's. */
    private Query textHop() {
        return Query.script(terms.into("g.V().has('<label>','<key>',$wanted).out('<edge>').values('<name>')"))
                .withCypher(terms.into("MATCH (:<label> {<key>: $wanted})-[:<edge>]->(n) RETURN n.<name>"));
    }

    /** The Cypher goes on from a vertex {@code p} and each of its neighbours {@code n}. */
    private Workload fromAnyone(String id, String title, Query.Gremlin gremlin, String cypher) {
        return new Workload(id, title, this::anyone, read(gremlin, "<start>-[:<edge>]->(n) " + cypher));
    }

    private Query read(Query.Gremlin gremlin, String cypher) {
        return Query.read(gremlin).withCypher(terms.into(cypher));
    }

    private GraphTraversal<Vertex, Vertex> neighbours(GraphTraversalSource g, Arguments arguments) {
        return terms.start(g, arguments).out(terms.edge());
    }

    private GraphTraversal<Vertex, Vertex> ranking(GraphTraversalSource g, Arguments arguments) {
        return g.V().has(terms.label(), terms.ranked(), P.gte(arguments.get("low")))
                .order()
                .by(terms.ranked());
    }
}
