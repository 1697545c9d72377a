package dev.cardea.tinkerpop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each refusal is TinkerPop's own exception, leaves no trace, and leaves the transaction fit to commit. */
class RefusedWritesTest extends OnDisk {
    private final Vertex vertex = graph.addVertex(T.id, 1L);
    private final VertexProperty<String> name = vertex.property("name", "janus", T.id, 1L);
    private final Edge edge = vertex.addEdge("faces", vertex, T.id, 1L, "ways", 2);

    @AfterEach
    void nothingElseWasWrittenAndWorkGoesOn() {
        vertex.property("after", true);
        atEachStage(() -> {
            assertThat(g.V().elementMap().toList())
                    .containsExactly(Map.of(T.id, 1L, T.label, "vertex", "name", "janus", "after", true));
            assertThat(g.V().properties().properties().toList()).isEmpty();
            assertThat(g.E().valueMap().toList()).containsExactly(Map.of("ways", 2));
        });
    }

    static Stream<Object> unsupportedValues() {
        return Stream.of(URI.create("urn:serializable"), new AtomicInteger(1), T.id);
    }

    @ParameterizedTest
    @MethodSource("unsupportedValues")
    void aValueOfAnUnsupportedType(Object value) {
        refused(
                Property.Exceptions.dataTypeOfPropertyValueNotSupported(value),
                () -> graph.addVertex("fine", 1, "key", value),
                () -> vertex.property("name", value),
                () -> vertex.property("name", List.of(1, Map.of("deep", value))),
                () -> vertex.property("name", "other", "meta", value),
                () -> name.property("meta", value),
                () -> edge.property("ways", value),
                () -> vertex.addEdge("faces", vertex, "fine", 1, "key", value));
        refused(
                Graph.Variables.Exceptions.dataTypeOfVariableValueNotSupported(value),
                () -> graph.variables().set("key", value));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDuplicateId(boolean committed) {
        commitIf(committed);
        refused(
                Graph.Exceptions.vertexWithIdAlreadyExists(1L),
                () -> graph.addVertex(T.id, 1),
                () -> g.addV().property(T.id, 1L).iterate());
        refused(Graph.Exceptions.edgeWithIdAlreadyExists(1L), () -> vertex.addEdge("other", vertex, T.id, 1));
        refused(
                new IllegalArgumentException("Vertex property with id already exists: 1"),
                () -> vertex.property(VertexProperty.Cardinality.list, "name", "other", T.id, 1));
    }

    @Test
    void anIdOfAnUnsupportedType() {
        refused(Vertex.Exceptions.userSuppliedIdsOfThisTypeNotSupported(), () -> graph.addVertex(T.id, 1.5));
        refused(Edge.Exceptions.userSuppliedIdsOfThisTypeNotSupported(), () -> vertex.addEdge("to", vertex, T.id, 1.5));
        refused(
                VertexProperty.Exceptions.userSuppliedIdsOfThisTypeNotSupported(),
                () -> vertex.property("name", 1, T.id, 1.5));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theUseOfARemovedElement(boolean committed) {
        Vertex gone = graph.addVertex(T.id, 2L);
        VertexProperty<Integer> itsProperty = gone.property("key", 1, T.id, 3L);
        Edge itsEdge = vertex.addEdge("to", gone, T.id, 4L);
        commitIf(committed);
        gone.remove();
        commitIf(committed);

        refused(
                new IllegalStateException("Vertex with id 2 was removed."),
                () -> gone.value("key"),
                () -> gone.property("key", 2),
                () -> gone.addEdge("to", vertex),
                () -> vertex.addEdge("to", gone));
        refused(
                new IllegalStateException("VertexProperty with id 3 was removed."),
                () -> itsProperty.property("meta", 1));
        refused(new IllegalStateException("Edge with id 4 was removed."), () -> itsEdge.property("key", 1));
    }

    private void commitIf(boolean committed) {
        if (committed) {
            graph.tx().commit();
        }
    }

    private static void refused(RuntimeException standard, ThrowingCallable... writes) {
        for (ThrowingCallable write : writes) {
            assertThatThrownBy(write).isExactlyInstanceOf(standard.getClass()).hasMessage(standard.getMessage());
        }
    }
}
