package dev.cardea.differential;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.ProductiveByStrategy;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;

/** The starts and middles of random traversals. */
@SuppressWarnings({"unchecked", "rawtypes"})
final class Parts {
    private final World world;
    /** Each hop multiplies the work. */
    private int hopsLeft;

    private int labels;
    boolean onEdges;
    boolean hasSack;
    /** Whether it is left open which of several paths to an element has been kept. */
    boolean pathsOpen;
    /** Whether the traversal has one start, and no step that may merge traversers in an order that is left open. */
    boolean unbulked = true;

    Parts(World world, int hops) {
        this.world = world;
        this.hopsLeft = hops;
    }

    String newLabel() {
        return "s" + labels++;
    }

    boolean spendHops(int hops) {
        boolean affordable = hopsLeft >= hops;
        hopsLeft -= affordable ? hops : 0;
        return affordable;
    }

    GraphTraversal<Object, Object> start(GraphTraversalSource plain, Draw draw) {
        GraphTraversalSource g =
                switch (draw.below(30)) {
                    case 0 ->
                        plain.withStrategies(SubgraphStrategy.build()
                                .vertices(condition(draw, false, 0))
                                .create());
                    case 1 ->
                        plain.withStrategies(SubgraphStrategy.build()
                                .edges(condition(draw, true, 0))
                                .vertexProperties(__.hasValue(P.neq(1)))
                                .create());
                    case 2 ->
                        plain.withStrategies(PartitionStrategy.build()
                                .partitionKey("text")
                                .readPartitions("a", "b", "ab", "north dock")
                                .create());
                    case 3 -> plain.withStrategies(ProductiveByStrategy.instance());
                    case 4 -> plain.withPath();
                    case 5, 6, 7, 8 -> plain.withSack(1L);
                    default -> plain;
                };
        onEdges = draw.oneIn(5);
        hasSack = g.getBytecode().toString().contains("withSack");
        GraphTraversal traversal =
                switch (draw.below(12)) {
                    case 0, 1 -> onEdges ? g.E(ids(draw, true)) : g.V(ids(draw, false));
                    case 2 ->
                        onEdges
                                ? g.inject(1, 1).barrier().E()
                                : g.inject(1, 1).barrier().V();
                    case 3 -> g.union(onEdges ? __.E() : (Traversal) __.V().filter(condition(draw, false, 0)));
                    default -> onEdges ? g.E() : g.V();
                };
        if (draw.oneIn(10)) {
            // Each keeps many elements, which makes intersecting two indexes worth while.
            traversal.has("number", P.gte(draw.below(3))).has("text", P.gte("a"));
        }
        for (int i = draw.below(3); i > 0; i--) {
            addCondition(traversal, draw, onEdges, 0);
        }
        return traversal;
    }

    Object[] ids(Draw draw, boolean ofEdges) {
        List<Object> all = ofEdges ? world.edgeIds : world.vertexIds;
        return Stream.generate(
                        () -> all.isEmpty() || draw.oneIn(10) ? 9999L : draw.oneIn(3) ? all.get(0) : draw.of(all))
                .limit(1 + draw.below(3))
                .toArray();
    }

    GraphTraversal condition(Draw draw, boolean ofEdges, int depth) {
        GraphTraversal traversal = __.start();
        for (int i = draw.oneIn(4) ? 2 : 1; i > 0; i--) {
            addCondition(traversal, draw, ofEdges, depth + 1);
        }
        return traversal;
    }

    /** A test of the element's own row. */
    void addCondition(GraphTraversal t, Draw draw, boolean ofEdges, int depth) {
        Draw.Key key = draw.key();
        List<String> names = ofEdges ? Draw.EDGE_LABELS : Draw.VERTEX_LABELS;
        switch (draw.below(depth > 1 ? 16 : 23)) {
            case 0, 1 -> t.hasLabel(draw.of(names));
            case 2 ->
                t.hasLabel(draw.of(List.<P<String>>of(
                        P.within(draw.of(names), draw.of(names)),
                        P.neq(draw.of(names)),
                        P.within(List.of()),
                        P.eq("unknown"),
                        TextP.startingWith("t"))));
            case 3 -> t.has(draw.oneIn(8) ? "unknown" : key.key());
            case 4 -> t.hasNot(key.key());
            case 5 -> addIdCondition(t, draw, ofEdges);
            case 6 -> t.where(__.values(key.key()).is(draw.predicate(key)));
            case 16, 17, 18, 19 -> t.or(condition(draw, ofEdges, depth), condition(draw, ofEdges, depth));
            case 20 -> t.and(condition(draw, ofEdges, depth), condition(draw, ofEdges, depth));
            case 21 -> t.not(condition(draw, ofEdges, depth));
            case 22 -> t.filter(condition(draw, ofEdges, depth));
            default -> t.has(key.key(), draw.predicate(key));
        }
    }

    private void addIdCondition(GraphTraversal t, Draw draw, boolean ofEdges) {
        List<Object> ids = Arrays.asList(ids(draw, ofEdges));
        switch (draw.below(6)) {
            case 0 -> t.hasId(ids.stream().map(String::valueOf).toList());
            case 1 ->
                t.hasId(ids.stream()
                        .map(id -> id instanceof Long whole
                                ? draw.of(List.<Object>of(whole.intValue(), whole.doubleValue()))
                                : id)
                        .toList());
            case 2 -> t.hasId(P.without(ids));
            case 3 -> t.hasId(P.within(List.of()));
            default -> t.hasId(ids);
        }
    }

    /** From vertices to vertices. */
    GraphTraversal hop(GraphTraversal t, Draw draw) {
        Direction direction = draw.direction();
        if (draw.oneIn(2)) {
            t.to(direction, draw.edgeLabels());
        } else {
            edges(t, draw, direction);
            switch (draw.below(6)) {
                case 0 -> t.toV(draw.direction());
                case 1, 2 -> t.otherV();
                default -> t.toV(direction.opposite());
            }
        }
        if (draw.oneIn(6)) {
            addIdCondition(t, draw, false);
        }
        return t;
    }

    /** From vertices to edges. */
    GraphTraversal edges(GraphTraversal t, Draw draw, Direction direction) {
        t.toE(direction, draw.edgeLabels());
        switch (draw.below(8)) {
            case 0, 1, 2, 3 -> addCondition(t, draw, true, 0);
            case 4 -> t.where(__.toV(direction.opposite()).hasId(ids(draw, false)));
            case 5 ->
                t.where(__.toV(direction.opposite())
                        .hasId(ids(draw, false))
                        .count()
                        .is(draw.below(2)));
            default -> {}
        }
        return t;
    }

    /** An order that leaves nothing open but the place of equal traversers. */
    static GraphTraversal totalOrder(GraphTraversal t, Draw draw) {
        t.order();
        for (int i = draw.below(3); i > 0; i--) {
            t.by(draw.sortKey().key(), draw.order());
        }
        return t.by(T.id, draw.order());
    }

    static GraphTraversal range(GraphTraversal t, Draw draw) {
        int low = draw.oneIn(3) ? draw.below(4) : 0;
        return t.range(low, draw.oneIn(8) ? -1 : low + draw.below(6));
    }

    /** From an element to some of its own kind. */
    GraphTraversal move(GraphTraversal t, Draw draw) {
        return onEdges ? edges(t.toV(draw.direction()), draw, draw.direction()) : hop(t, draw);
    }

    void middle(GraphTraversal t, Draw draw) {
        if (draw.oneIn(5) && spendHops(2)) {
            new Detours(this, t, draw).add();
            return;
        }
        int choice = draw.below(26);
        if (choice < 8 || !spendHops((choice >= 23 || onEdges) ? 2 : 1)) {
            stay(t, draw);
            return;
        }
        unbulked &= choice < 19;
        pathsOpen |= choice == 17 || choice == 20;
        switch (choice) {
            case 13 -> t.where(move(__.start(), draw).filter(condition(draw, onEdges, 0)));
            case 14 -> t.or(condition(draw, onEdges, 0), __.not(move(__.start(), draw)));
            case 15, 16 ->
                t.where(move(__.start(), draw)
                        .count()
                        .is(draw.of(List.<P<?>>of(
                                P.gt(1), P.eq(0), P.lt(-1), P.within(1L, 2L), P.within(List.of()), P.neq(0.5)))));
            case 17 -> t.local(range(totalOrder(move(__.start(), draw), draw), draw));
            case 18 -> {
                String label = newLabel();
                move(t.as(label), draw).where(draw.oneIn(2) ? P.neq(label) : P.eq(label));
            }
            case 19 -> t.union(move(__.start(), draw), condition(draw, onEdges, 0));
            case 20 -> {
                if (draw.oneIn(2)) {
                    t.coalesce(move(__.start(), draw).dedup(), __.identity());
                } else {
                    t.optional(move(__.start(), draw));
                }
            }
            case 21 -> t.choose(condition(draw, onEdges, 0), move(__.start(), draw), __.identity());
            case 22 -> move(t.aggregate("seen"), draw).where(P.without("seen"));
            case 23, 24 -> t.repeat(move(__.start(), draw)).times(2);
            case 25 ->
                t.repeat(move(__.start(), draw))
                        .emit(condition(draw, onEdges, 0))
                        .times(2);
            default -> move(t, draw);
        }
    }

    private void stay(GraphTraversal t, Draw draw) {
        switch (draw.below(12)) {
            case 0 -> t.as("a");
            case 1 -> t.identity();
            case 2 -> {
                t.barrier();
                unbulked = false;
            }
            case 3 -> {
                t.dedup();
                pathsOpen = true;
            }
            case 4 -> {
                range(totalOrder(t, draw), draw);
                pathsOpen = true;
            }
            case 5 -> t.order().by(draw.sortKey().key(), draw.order());
            default -> addCondition(t, draw, onEdges, 0);
        }
    }
}
