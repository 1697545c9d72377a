package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.ConflictException;
import dev.cardea.SchemaViolationException;
import dev.cardea.schema.CardeaIndex;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.SchemaAction;
import dev.cardea.schema.SchemaStatus;
import dev.cardea.snapshot.Timeline;
import dev.cardea.testing.Await;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The races that graph databases are known to lose, each played out in the order that goes wrong. */
class RaceTest {
    private CardeaGraph graph;
    private GraphTraversalSource g;

    @BeforeEach
    void open(@TempDir Path folder) {
        graph = Graphs.open(Graphs.onDisk(folder));
        g = graph.traversal();
        Graphs.change(graph, schema -> {
            Graphs.index(schema, "byCode", Vertex.class, "code").unique().buildCompositeIndex();
            schema.makeEdgeLabel("berth").multiplicity(Multiplicity.ONE2ONE).make();
        });
        Graphs.write(
                graph,
                g -> Stream.of("a", "b", "c")
                        .forEach(name -> g.addV()
                                .property(T.id, name)
                                .property("code", name)
                                .property("tons", 0)
                                .iterate()));
    }

    @AfterEach
    void close() {
        try (CardeaGraph open = graph) {
            Graphs.assertSound(open);
        }
    }

    static Stream<Arguments> rivals() {
        return Stream.of(
                rivals(
                        "one property",
                        g -> g.V("a").property("tons", 1),
                        g -> g.V("a").property("tons", 2)),
                rivals(
                        "a property and its removal",
                        g -> g.V("a").property("tons", 1),
                        g -> g.V("a").properties("tons").drop()),
                rivals(
                        "an edge and its target",
                        g -> g.V("a").addE("tows").to(__.V("b")),
                        g -> g.V("b").drop()),
                rivals(
                        "an edge and its source",
                        g -> g.V("a").addE("tows").to(__.V("b")),
                        g -> g.V("a").drop()),
                rivals(
                        "a property and its vertex",
                        g -> g.V("a").property("hue", "red"),
                        g -> g.V("a").drop()),
                rivals(
                        "a unique value",
                        g -> g.addV().property("code", "x"),
                        g -> g.V("a").property("code", "x")),
                rivals("an id", g -> g.addV().property(T.id, "x"), g -> g.addV().property(T.id, "x")),
                rivals(
                        "a multiplicity",
                        g -> g.V("a").addE("berth").to(__.V("c")),
                        g -> g.V("b").addE("berth").to(__.V("c"))));
    }

    private static Arguments rivals(
            String name,
            Function<GraphTraversalSource, Traversal<?, ?>> one,
            Function<GraphTraversalSource, Traversal<?, ?>> other) {
        return Arguments.of(Named.of(name, List.of(one, other)));
    }

    @ParameterizedTest
    @MethodSource("rivals")
    void theSecondToCommitLoses(List<Function<GraphTraversalSource, Traversal<?, ?>>> rivals) {
        assertSecondLoses(rivals);
    }

    @ParameterizedTest
    @MethodSource("rivals")
    void theSecondToCommitLosesTheOtherWayRound(List<Function<GraphTraversalSource, Traversal<?, ?>>> rivals) {
        assertSecondLoses(Lists.reverse(rivals));
    }

    private void assertSecondLoses(List<Function<GraphTraversalSource, Traversal<?, ?>>> rivals) {
        CardeaTransaction second = graph.newTransaction();
        rivals.get(1).apply(second.traversal()).iterate();
        Graphs.write(graph, g -> rivals.get(0).apply(g).iterate());
        Object afterFirst = everything();

        assertThatThrownBy(second::commit).isInstanceOf(ConflictException.class);
        assertThat(second.isOpen()).isFalse();
        assertThat(everything()).isEqualTo(afterFirst);
    }

    private Object everything() {
        return graph.transact(
                g -> List.of(g.V().elementMap().toSet(), g.E().elementMap().toSet()));
    }

    @Test
    void edgesOfOneVertexAndItsDifferentKeysDoNotConflict() {
        List<CardeaTransaction> all =
                Stream.generate(graph::newTransaction).limit(300).toList();
        for (int i = 0; i < all.size(); i++) {
            all.get(i)
                    .traversal()
                    .V("a")
                    .property("key" + i, i)
                    .addE("tows")
                    .to(__.V("b"))
                    .iterate();
        }

        Graphs.inParallel(
                4, thread -> all.subList(75 * thread, 75 * (thread + 1)).forEach(CardeaTransaction::commit));

        assertThat(g.V("a").out("tows").toList()).hasSize(300);
        assertThat(g.V("a").next().keys()).hasSize(302);
    }

    @Test
    void retriedIncrementsAreAllCounted() {
        Graphs.inParallel(
                4,
                thread -> IntStream.range(0, 50)
                        .forEach(i -> Graphs.write(graph, g -> {
                            Vertex a = g.V("a").next();
                            a.property("tons", a.<Integer>value("tons") + 1);
                        })));

        assertThat(g.V("a").values("tons").next()).isEqualTo(200);
    }

    @Test
    void aReaderAndAWriterOfOneVertexBothGoOn() {
        Vertex a = g.V("a").next();

        Graphs.inParallel(
                1,
                thread -> Graphs.write(graph, g -> g.V("a").property("tons", 7).iterate()));

        assertThat(a.<Integer>value("tons")).isZero();
        g.tx().commit();
        assertThat(a.<Integer>value("tons")).isEqualTo(7);
    }

    @Test
    void anInterruptedCommitTakesEffectAndKeepsTheInterrupt() {
        g.V("a").property("tons", 7).iterate();

        Thread.currentThread().interrupt();
        g.tx().commit();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(g.V("a").values("tons").next()).isEqualTo(7);
    }

    @Test
    void aCommitWaitsBehindASchemaChangeWhateverInterruptsItAndObeysIt() throws Exception {
        CardeaTransaction late = graph.newTransaction();
        late.traversal().V("a", "b").property("berth", 1).iterate();
        Graphs.change(
                graph,
                schema -> Graphs.index(schema, "byBerth", Vertex.class, "berth")
                        .unique()
                        .buildCompositeIndex());
        FutureTask<Boolean> commit = new FutureTask<>(() -> {
            assertThatThrownBy(late::commit)
                    .isInstanceOf(ConflictException.class)
                    .hasMessageContaining("byBerth");
            return Thread.interrupted();
        });
        Thread waiter = new Thread(commit);

        // This is how an index build commits a chunk.
        engineOf(graph).committer().exclusively(draft -> {
            waiter.start();
            Await.until("the commit waits", () -> waiter.getState() == Thread.State.WAITING);
            waiter.interrupt();
            Await.until("it waits again", () -> !waiter.isInterrupted() && waiter.getState() == Thread.State.WAITING);
        });

        assertThat(commit.get()).as("the interrupt").isTrue();
    }

    @Test
    void threadsThatUseANewKeyAndLabelAtOnceAllSucceed() {
        CyclicBarrier together = new CyclicBarrier(4);
        Graphs.inParallel(4, thread -> {
            for (int i = 0; i < 20; i++) {
                Await.until(
                        "the others are there",
                        () -> together.await(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS) >= 0);
                g.addV("label" + i).property("key" + i, thread).iterate();
                g.tx().commit();
            }
        });

        IntStream.range(0, 20)
                .forEach(i -> assertThat(
                                g.V().hasLabel("label" + i).values("key" + i).toList())
                        .containsExactlyInAnyOrder(0, 1, 2, 3));
    }

    @Test
    void aRollbackReleasesAHalfConsumedTraversal() {
        Traversal<Vertex, Vertex> half = g.V();
        half.next();
        Graphs.write(graph, g -> g.addV().iterate());

        g.tx().rollback();

        assertThatThrownBy(half::toList)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("transaction has ended");
        Timeline timeline = engineOf(graph).timeline();
        Await.until(
                "its snapshot is gone",
                () -> timeline.oldestSequence() == timeline.latest().sequence());
    }

    @Test
    void anIndexIsBuiltWhileATransactionIsOpenAndTakesInItsWrites() {
        g.addV().property("tons", 9).iterate();

        Graphs.toggleIndex(graph, "byTons", Vertex.class, "tons");
        g.tx().commit();

        assertThat(g.V().has("tons", 9).explain().toString()).contains("byTons");
        assertThat(g.V().has("tons", 9).toList()).hasSize(1);
    }

    @Test
    void anIndexCannotBeEnabledBeforeItIsFilled() {
        Graphs.write(graph, g -> IntStream.range(0, 20_000).forEach(i -> graph.addVertex("tons", 1 + i % 100)));

        try (Background reader = new Background(
                        Duration.ZERO,
                        round -> assertThat(graph.<Long>transact(
                                        g -> g.V().has("tons", 100).count().next()))
                                .isEqualTo(200));
                CardeaManagement schema = graph.openManagement()) {
            CardeaIndex index =
                    Graphs.index(schema, "byTons", Vertex.class, "tons").buildCompositeIndex();
            Future<SchemaStatus> unused = schema.updateIndex(index, SchemaAction.ENABLE_INDEX);
            schema.commitWithoutWaiting();

            assertThat(g.V().has("tons", 100).toList()).hasSize(200);
            Await.until(
                    "it is in use",
                    () -> g.V().has("tons", 100).explain().toString().contains("byTons"));
            reader.awaitRounds(2);
        }
    }

    @Test
    void aTransactionFreesAnIdAndAUniqueValueAndTakesThemAgain() {
        CardeaTransaction other = graph.newTransaction();
        other.addVertex();
        g.V("a").drop().iterate();
        g.addV("new").property(T.id, "a").property("code", "a").iterate();
        g.V("b")
                .property("code", "spare")
                .V("c")
                .property("code", "b")
                .V("b")
                .property("code", "c")
                .iterate();
        other.commit();

        g.tx().commit();

        assertThat(g.V().has("code", "a").label().toList()).containsExactly("new");
        assertThat(g.V().has("code", "b").id().toList()).containsExactly("c");
        assertThat(g.V().has("code", "c").id().toList()).containsExactly("b");
    }

    @Test
    void aRefusedWriteThatTheCallerCatchesLeavesNothingHalfMade() {
        g.V("a").addE("berth").to(__.V("c")).iterate();
        g.tx().commit();
        Object before = everything();

        assertThatThrownBy(() -> graph.addVertex("tons", 1, "code", "a")).isInstanceOf(SchemaViolationException.class);
        assertThatThrownBy(
                        () -> g.addV().property("tons", 1).property("code", "a").iterate())
                .isInstanceOf(SchemaViolationException.class);
        assertThatThrownBy(() ->
                        g.V("b").addE("berth").to(__.V("c")).property("tons", 1).iterate())
                .isInstanceOf(SchemaViolationException.class);
        assertThatThrownBy(() -> g.V("b").property("code", "a").iterate()).isInstanceOf(SchemaViolationException.class);
        g.tx().commit();

        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void writeSkewIsLetThroughUnlessBothWriteOneProperty() {
        String roster = "c";
        assertThat(bothLeave(g -> {})).isEqualTo(2);
        assertThat(bothLeave(g -> g.V(roster).property("changed", true).iterate()))
                .isEqualTo(1);
    }

    /** Two pilots each go off duty because they see the other on duty. Returns how many manage to. */
    private long bothLeave(Consumer<GraphTraversalSource> also) {
        Graphs.write(graph, g -> g.V("a", "b").property("onDuty", true).iterate());
        CardeaTransaction second = graph.newTransaction();
        BiConsumer<GraphTraversalSource, String> leave = (g, pilot) -> {
            if (g.V().has("onDuty", true).count().next() > 1) {
                g.V(pilot).property("onDuty", false).iterate();
            }
            also.accept(g);
        };
        leave.accept(second.traversal(), "b");
        Graphs.write(graph, g -> leave.accept(g, "a"));
        try {
            second.commit();
        } catch (ConflictException lost) {
            assertThat(lost).hasMessageContaining("'changed'");
        }
        return graph.transact(g -> g.V().has("onDuty", false).count().next());
    }
}
