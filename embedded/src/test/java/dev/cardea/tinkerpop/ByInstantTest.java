package dev.cardea.tinkerpop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.google.common.collect.Iterables;
import dev.cardea.schema.CardeaManagement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValue;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of filter compares the three types of moment with each other, with an index and without. */
class ByInstantTest extends OnDisk {
    private static final Instant NOON = Instant.parse("2020-06-01T12:00:00Z");
    private static final List<Function<Instant, Object>> TYPES =
            List.of(Date::from, moment -> moment, moment -> moment.atOffset(ZoneOffset.ofHours(-7)));

    /** Keeps the vertices whose {@code at} passes a predicate. */
    interface Filtering {
        GraphTraversal<?, ?> keep(GraphTraversalSource g, P<Object> test);
    }

    private static final List<Named<Filtering>> FILTERS = List.of(
            named("has", (g, p) -> g.V().has("at", p)),
            named("has after a hop", (g, p) -> g.V().out().has("at", p)),
            named(
                    "has on a path",
                    (g, p) -> g.V().as("v")
                            .out()
                            .path()
                            .limit(Scope.local, 1)
                            .unfold()
                            .has("at", p)),
            named("has on an edge", (g, p) -> g.V().outE().has("at", p).inV()),
            named("hasValue", (g, p) -> g.V().properties("at").hasValue(p).element()),
            named("is", (g, p) -> g.V().where(__.values("at").is(p))),
            named(
                    "is in match",
                    (g, p) -> g.V().match(
                                    __.as("v").values("at").as("at"),
                                    __.as("at").is(p))
                            .select("v")),
            named("emit", (g, p) -> g.V().emit(__.has("at", p)).repeat(__.out("nowhere"))),
            named("all", (g, p) -> g.V().where(__.values("at").fold().all(p))),
            named(
                    "any",
                    (g, p) -> g.V().as("v")
                            .map(__.values("at").fold())
                            .any(p)
                            .as("kept")
                            .select("kept", "v")
                            .select("v")),
            named("none", (g, p) -> g.V().not(__.values("at").fold().none(p))),
            named("choose", (g, p) -> g.V().where(__.values("at").choose(p, __.identity(), __.discard()))),
            named(
                    "choose option",
                    (g, p) -> g.V().choose(__.values("at"))
                            .option(p, __.identity())
                            .option(Pick.none, __.discard())),
            named("branch option", (g, p) -> g.V().branch(__.values("at")).option(p, __.identity())),
            named(
                    "SubgraphStrategy",
                    (g, p) -> g.withStrategies(SubgraphStrategy.build()
                                    .vertices(__.has("at", p))
                                    .create())
                            .V()));

    private static Instant hour(int offset) {
        return NOON.plusSeconds(3600L * offset);
    }

    /** One vertex of each type an hour before noon, at noon, and an hour after. */
    private void populate() {
        for (Function<Instant, Object> type : TYPES) {
            for (int hour = -1; hour <= 1; hour++) {
                Vertex vertex = graph.addVertex("hour", hour, "at", type.apply(hour(hour)));
                vertex.addEdge("self", vertex, "at", type.apply(hour(hour)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void predicatesCompareInstants(boolean indexed) {
        if (indexed) {
            try (CardeaManagement schema = graph.openManagement()) {
                schema.buildIndex("byMoment", Vertex.class)
                        .addKey(schema.makePropertyKey("at")
                                .dataType(Object.class)
                                .make())
                        .buildCompositeIndex();
                schema.commit();
            }
        }
        populate();

        atEachStage(() -> {
            for (Function<Instant, Object> type : TYPES) {
                Object noon = type.apply(NOON);
                Object later = type.apply(hour(1));
                for (Named<Filtering> filter : FILTERS) {
                    check(filter, () -> P.eq(noon), 0);
                    check(filter, () -> P.neq(noon), -1, 1);
                    check(filter, () -> P.gt(noon), 1);
                    check(filter, () -> P.lte(noon), -1, 0);
                    check(filter, () -> P.between(noon, later), 0);
                    check(filter, () -> P.not(P.lt(noon)), 0, 1);
                    check(filter, () -> P.within(noon, later, "text"), 0, 1);
                    check(filter, () -> P.without(noon, later), -1);
                }
            }
        });
    }

    @Test
    void labelsVariablesAndPlainOptionsCompareInstantsToo() {
        populate();
        for (Function<Instant, Object> type : TYPES) {
            Object noon = type.apply(NOON);
            GraphTraversalSource withNoon = g.withSideEffect("noon", noon);
            expect("where", withNoon.V().where(__.values("at").where(P.gt("noon"))), 1);
            expect("where after a hop", withNoon.V().where(__.out().values("at").where(P.eq("noon"))), 0);
            expect(
                    "where by",
                    g.inject(Map.of("at", noon))
                            .as("noon")
                            .V()
                            .where(P.lt("noon"))
                            .by("at"),
                    -1);
            expect("variable", g.V().has("at", GValue.of("noon", noon)), 0);
            expect("variable in is", g.V().where(__.values("at").is(P.gt(GValue.of("noon", noon)))), 1);
            expect("option", g.V().branch(__.values("at")).option(noon, __.identity()), 0);
            expect("mergeV", g.mergeV(Map.of("at", noon)), 0);
        }
    }

    @Test
    void twoValuesOfOneTypeCompareAsInTinkerPop() {
        graph.addVertex("at", NOON.atOffset(ZoneOffset.UTC));

        assertThat(g.V().has("at", NOON.atOffset(ZoneOffset.ofHours(2))).toList())
                .isEmpty();
        assertThat(g.V().has("at", NOON.toEpochMilli()).toList()).isEmpty();
        assertThat(g.V().has("at", NOON.atZone(ZoneOffset.UTC)).toList()).isEmpty();
    }

    private void check(Named<Filtering> filter, Supplier<P<Object>> test, Integer... hours) {
        expect(filter.getName() + " " + test.get(), filter.getPayload().keep(g, test.get()), hours);
    }

    private static void expect(String what, GraphTraversal<?, ?> kept, Integer... hours) {
        assertThat(kept.<Integer>values("hour").toList())
                .as(what)
                .containsExactlyInAnyOrderElementsOf(
                        Iterables.concat(Collections.nCopies(TYPES.size(), List.of(hours))));
    }
}
