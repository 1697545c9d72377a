package dev.cardea.differential;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** The last part of a random traversal. */
@SuppressWarnings({"unchecked", "rawtypes"})
final class Endings {
    /** A key that traversals write to, and never read. */
    static final String TALLY = "tally";

    private final Parts parts;
    private final GraphTraversal t;
    private final Draw draw;
    private final boolean ranged;

    Endings(Parts parts, GraphTraversal traversal, Draw draw, boolean ranged) {
        this.parts = parts;
        this.t = traversal;
        this.draw = draw;
        this.ranged = ranged;
    }

    Query.Agreement end() {
        String sortKey = draw.sortKey().key();
        switch (draw.below(30)) {
            case 0, 1 -> {
                range();
                return Query.Agreement.PART;
            }
            case 2, 3, 4, 5, 6 -> {
                t.order().by(sortKey, draw.order());
                range();
                t.project("key").by(sortKey).select("key");
                return Query.Agreement.SORTED;
            }
            case 7 -> {
                t.order()
                        .by(sortKey, draw.order())
                        .by(draw.sortKey().key(), draw.order())
                        .by(T.id);
                range();
                return Query.Agreement.SEQUENCE;
            }
            case 8 -> {
                t.order()
                        .by(sortKey, draw.order())
                        .by("number", draw.order())
                        .project("key", "number")
                        .by(sortKey)
                        .by("number");
                range();
                t.select("number");
                return Query.Agreement.SEQUENCE;
            }
            case 9 -> {
                t.order().by(neighbours().count(), draw.order()).by(T.id).valueMap();
                range();
                return Query.Agreement.SEQUENCE;
            }
            case 10 -> {
                t.values(sortKey).dedup().order().by(draw.order());
                range();
                return Query.Agreement.SORTED;
            }
            case 11, 12 -> {
                return searchForPaths();
            }
            case 13, 14 -> {
                if (!parts.onEdges && parts.spendHops(1)) {
                    t.local(Parts.range(
                                    parts.edges(__.start(), draw, draw.direction())
                                            .order()
                                            .by("number", draw.order()),
                                    draw)
                            .values("number")
                            .fold());
                }
            }
            default -> endInBag();
        }
        return Query.Agreement.BAG;
    }

    private void range() {
        Draw own = new Draw(draw.seed());
        if (ranged) {
            Parts.range(t, own);
        }
    }

    private GraphTraversal neighbours() {
        return parts.onEdges ? __.bothV() : parts.spendHops(1) ? parts.hop(__.start(), draw) : __.identity();
    }

    private Query.Agreement searchForPaths() {
        if (parts.onEdges || !parts.spendHops(3)) {
            return Query.Agreement.BAG;
        }
        // One start and one label keep the number of simple paths small.
        Direction direction = draw.of(List.of(Direction.OUT, Direction.OUT, Direction.IN, Direction.BOTH));
        String[] labels = direction == Direction.BOTH ? new String[] {"tows"} : new String[] {"tows", "meets"};
        GraphTraversal round = draw.oneIn(2)
                ? __.to(direction, labels)
                : __.toE(direction, labels)
                        .hasNot(draw.oneIn(2) ? "longs" : "unknown")
                        .otherV();
        if (draw.oneIn(3)) {
            parts.addCondition(round, draw, false, 0);
        }
        GraphTraversal goal = draw.oneIn(2) ? __.hasId(parts.ids(draw, false)) : parts.condition(draw, false, 0);
        t.id().order()
                .limit(1)
                .fold()
                .as("ids")
                .V()
                .where(P.within("ids"))
                .by(T.id)
                .by()
                .repeat(round.simplePath())
                .until(goal)
                .as("end")
                .path()
                .from("ids");
        range();
        return Query.Agreement.SHORTEST_FIRST;
    }

    private void endInBag() {
        Draw.Key key = draw.key();
        String single = draw.sortKey().key();
        switch (draw.below(31)) {
            case 0, 1, 2 -> t.count();
            case 3 -> Parts.range(t, draw).count();
            case 4 -> t.values(key.key(), "number");
            case 5 -> t.values(key.key()).is(draw.predicate(key));
            case 6 -> t.valueMap(draw.oneIn(2));
            case 7 -> t.elementMap(single, "longs");
            case 8 ->
                t.project("id", "key", "near", "many")
                        .by(T.id)
                        .by(single)
                        .by(neighbours().count())
                        .by(__.values("longs").fold());
            case 9 -> t.groupCount().by(draw.oneIn(5) ? key.key() : single);
            case 10 ->
                t.group()
                        .by(T.label)
                        .by(
                                draw.of(List.<Object>of(
                                                        __.count(),
                                                        __.values("number").max(),
                                                        __.values("number")
                                                                .is(P.lt(99))
                                                                .sum(),
                                                        __.values("number")
                                                                .is(P.lt(99))
                                                                .mean(),
                                                        __.values(key.key()).fold(),
                                                        __.values("number")
                                                                .dedup()
                                                                .count()))
                                                instanceof Traversal value
                                        ? value
                                        : null);
            case 11 -> t.group().by(single).by("number");
            case 12 -> t.group().by(neighbours().count());
            case 13 -> t.dedup().by(single).count();
            case 14 -> t.label().groupCount();
            case 15 -> t.values("longs").is(P.between(0, 99)).sum();
            case 16 -> t.id().fold();
            case 17 -> t.properties(key.key());
            case 18, 19 -> {
                if (!parts.pathsOpen) {
                    t.path();
                }
            }
            case 20 -> {
                if (!parts.pathsOpen) {
                    t.as("z").select("a", "z").by(T.id);
                }
            }
            case 23, 24 -> {
                if (!parts.pathsOpen) {
                    t.values(single)
                            .path()
                            .by(draw.oneIn(2) ? __.identity() : __.constant(1))
                            .by();
                }
            }
            case 25 -> {
                if (!parts.pathsOpen) {
                    t.path().by(single).by(T.label);
                }
            }
            case 26, 27 -> {
                if (parts.hasSack && !parts.pathsOpen) {
                    t.project("id", "sack").by(T.id).by(__.sack());
                }
            }
            case 28 -> t.coalesce(__.values(key.key()), __.constant("none"));
            case 29 ->
                t.project("size")
                        .by(__.choose(parts.condition(draw, parts.onEdges, 0), __.constant("yes"), __.label()));
            case 21 ->
                t.match(
                                __.as("m").has(key.key(), draw.predicate(key)),
                                __.as("m").values("number").as("n"))
                        .select("m", "n");
            case 22 -> {
                if (!parts.onEdges && parts.unbulked) {
                    t.property(VertexProperty.Cardinality.list, TALLY, 1)
                            .count()
                            .V()
                            .values(TALLY)
                            .count();
                }
            }
            default -> {}
        }
    }
}
