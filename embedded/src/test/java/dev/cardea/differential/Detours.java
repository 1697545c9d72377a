package dev.cardea.differential;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;

/** Middles of random traversals that branch, or that look back at a label, the path or the sack. */
@SuppressWarnings({"unchecked", "rawtypes"})
record Detours(Parts parts, GraphTraversal t, Draw draw) {

    void add() {
        String label = parts.newLabel();
        String key = draw.sortKey().key();
        int choice = draw.below(16);
        parts.unbulked &= choice < 10;
        switch (choice) {
            case 0 -> move(t.as(label)).select(draw.oneIn(4) ? Pop.first : Pop.last, label);
            case 1 -> move(t.as(label)).where(comparison(label)).by(key);
            case 2 ->
                move(t.as(label))
                        .as(label + "b")
                        .where(label + "b", comparison(label))
                        .by(key)
                        .by(draw.sortKey().key());
            case 3 -> move(move(t.as(label))).where(P.eq(label));
            case 4 -> move(t.as(label)).filter(move(__.start()).where(draw.oneIn(2) ? P.eq(label) : P.neq(label)));
            case 5 -> move(t.as(label)).order().by(__.select(label).by(key)).by(T.id);
            case 6 -> {
                if (!parts.pathsOpen) {
                    move(t);
                    if (draw.oneIn(3)) {
                        t.cyclicPath();
                    } else {
                        t.simplePath();
                    }
                }
            }
            case 7, 8 -> {
                if (parts.hasSack) {
                    t.repeat(move(__.sack(draw.oneIn(2) ? Operator.sum : Operator.max)
                                    .by("number")))
                            .times(1 + draw.below(2));
                }
            }
            case 9 -> {
                Draw.Key sought = draw.key();
                move(t).has(sought.key(), draw.of(sought.values));
            }
            case 10 -> t.repeat(move(__.start()).as(label)).times(2).select(label);
            case 11 ->
                t.emit(parts.condition(draw, parts.onEdges, 0))
                        .repeat(move(__.start()))
                        .times(2);
            case 12 -> t.times(2).repeat(move(__.start())).emit();
            case 13 -> t.flatMap(move(__.start()).dedup());
            case 14 -> t.as(label).union(move(__.start()), move(__.start()).select(label));
            default -> t.choose(move(__.start()), move(__.start()));
        }
    }

    private GraphTraversal move(GraphTraversal from) {
        return parts.move(from, draw);
    }

    private P<String> comparison(String label) {
        return draw.of(List.of(P.eq(label), P.neq(label), P.lt(label), P.gte(label)));
    }
}
