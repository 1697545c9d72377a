package dev.cardea.tinkerpop;

import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaTransaction;
import dev.cardea.ConflictException;
import java.math.BigInteger;
import java.util.List;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceVertex;
import org.junit.jupiter.api.Test;

class IdsTest extends OnDisk {
    private static final UUID SOME_UUID = new UUID(-1, 7);

    @Test
    void elementsKeepTheIdsThatUsersChoose() {
        List<Object> ids = List.of(7L, 0L, -1L, Long.MAX_VALUE, Long.MIN_VALUE, "seven", "", "\ud83d\ude00", SOME_UUID);
        for (Object id : ids) {
            Vertex vertex = graph.addVertex(T.id, id);
            vertex.property("key", 1, T.id, id);
            vertex.addEdge("to", vertex, T.id, id);
        }

        atEachStage(() -> {
            for (Object id : ids) {
                assertThat(List.of(
                                g.V(id).id().next(),
                                g.V().hasId(id).properties().id().next(),
                                g.V(id).outE().id().next(),
                                g.V(id).in().id().next(),
                                g.E(id).next().inVertex().id()))
                        .containsOnly(id);
            }
        });
    }

    @Test
    void anyIntegerTypeOrItsTextFindsALongId() {
        Vertex vertex = graph.addVertex(T.id, (short) 7);
        vertex.addEdge("to", vertex, T.id, 7);

        atEachStage(() -> {
            for (Object id : List.of((byte) 7, (short) 7, 7, 7L, BigInteger.valueOf(7), "7")) {
                assertThat(g.V(id).id().toList()).as("V(%s)", id).containsExactly(7L);
                assertThat(g.V().hasId(id).id().toList()).as("hasId(%s)", id).containsExactly(7L);
                assertThat(g.E(id).id().toList()).as("E(%s)", id).containsExactly(7L);
            }
            assertThat(g.V(new ReferenceVertex(7)).id().toList()).containsExactly(7L);
            assertThat(g.V("07", "+7", "7.0", 7.5, BigInteger.ONE.shiftLeft(64).add(BigInteger.valueOf(7)), true, null)
                            .toList())
                    .isEmpty();
        });
    }

    @Test
    void textFindsItsOwnStringIdFirst() {
        graph.addVertex(T.id, 7L);
        graph.addVertex(T.id, SOME_UUID);
        assertThat(g.V("7", SOME_UUID.toString()).id().toList()).containsExactly(7L, SOME_UUID);

        graph.addVertex(T.id, "7");
        graph.addVertex(T.id, SOME_UUID.toString());

        atEachStage(() -> assertThat(
                        g.V("7", 7, SOME_UUID.toString(), SOME_UUID).id().toList())
                .containsExactly("7", 7L, SOME_UUID.toString(), SOME_UUID));
    }

    @Test
    void generatedIdsSkipTakenOnes() {
        Vertex first = graph.addVertex();
        for (long id = 2; id < 300; id += id % 7 == 0 ? 3 : 1) {
            first.addEdge("to", graph.addVertex(T.id, id + 100), T.id, id + 100);
            first.property(list, "key", id, T.id, id + 100);
        }
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 200; i++) {
                g.V(first).property(list, "key", i).addE("to").to(__.addV()).iterate();
            }
            commitAndReopen();
        }

        assertThat(g.V().id().toList()).hasSizeGreaterThan(600).doesNotHaveDuplicates();
        assertThat(g.E().id().toList()).hasSizeGreaterThan(600).doesNotHaveDuplicates();
        assertThat(g.V().properties().id().toList()).hasSizeGreaterThan(600).doesNotHaveDuplicates();
    }

    @Test
    void aGeneratedIdLosesARaceWithTheSameChosenOne() {
        CardeaTransaction generating = graph.newTransaction();
        Object id = generating.addVertex("by", "generator").id();
        graph.addVertex(T.id, id, "by", "user");
        graph.tx().commit();

        assertThatThrownBy(generating::commit).isInstanceOf(ConflictException.class);
        assertThat(g.V(id).values("by").toList()).containsExactly("user");
    }

    @Test
    void theIdOfARemovedElementCanBeChosenAgainAndOldHandlesStayDead() {
        Vertex old = graph.addVertex(T.id, "id", "age", "old");
        graph.tx().commit();
        old.remove();
        graph.addVertex(T.id, "id", "age", "new");

        assertThat(old.keys()).isEmpty();
        atEachStage(() -> assertThat(g.V("id").values("age").toList()).containsExactly("new"));
    }
}
