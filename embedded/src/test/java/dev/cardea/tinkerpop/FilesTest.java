package dev.cardea.tinkerpop;

import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.attribute.Geoshape;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.LoadGraphWith.GraphData;
import org.apache.tinkerpop.gremlin.process.traversal.IO;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.io.Io;
import org.apache.tinkerpop.gremlin.structure.io.IoCore;
import org.apache.tinkerpop.gremlin.structure.io.IoTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code g.io()} and {@code graph.io()}. */
@SuppressWarnings("deprecation") // graph.io() is.
class FilesTest extends OnDisk {
    private static final String GRAPHML = """
            <?xml version="1.0" encoding="UTF-8"?>
            %s
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
              <key id="name" for="node" attr.name="name" attr.type="string"/>
              <graph id="G" edgedefault="directed"><node id="1"><data key="name">%s</data></node></graph>
            </graphml>
            """;

    @TempDir
    Path folder;

    private final CardeaGraph copy = open("copy");

    @ParameterizedTest
    @CsvSource({"graph.json, false", "graph.json, true", "graph.kryo, false", "graph.kryo, true"})
    void everyValueAndIdSurvivesAFile(String name, boolean byBuilder) throws IOException {
        Vertex hub = graph.addVertex(T.id, "hub \u00e9", T.label, "\u4e2d");
        hub.addEdge("loop", hub, T.id, new UUID(1, 2));
        for (Object value : new RandomValues(4).ofEachType(6)) {
            hub.property(list, "values", value, "meta", value);
            hub.addEdge("to", graph.addVertex("value", value), "value", value);
        }
        String file = folder.resolve(name).toString();

        if (byBuilder) {
            Supplier<Io.Builder<? extends Io<?, ?, ?>>> format =
                    () -> name.endsWith("json") ? IoCore.graphson() : IoCore.gryo();
            graph.io(format.get()).writeGraph(file);
            copy.io(format.get()).readGraph(file);
        } else {
            g.io(file).write().iterate();
            copy.traversal().io(file).read().iterate();
        }

        assertThat(content(copy)).containsExactlyInAnyOrderElementsOf(content(graph));
        copy.traversal().V(hub).property("values", "only").iterate();
        assertThat(copy.traversal().V(hub).values("values").toList())
                .as("a later write")
                .containsExactly("only");
    }

    private static List<String> content(Graph graph) {
        return Streams.<Element>concat(
                        Streams.stream(graph.vertices()),
                        Streams.stream(graph.edges()),
                        graph.traversal().V().properties().toStream().map(Element.class::cast))
                .map(element -> RandomValues.describe(List.of(
                        element.id(),
                        element.label(),
                        element instanceof VertexProperty<?> property ? property.value() : element.toString(),
                        ImmutableList.copyOf(element.values()))))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"graph.json", "graph.kryo"})
    void theSamplesSurviveAFileWithLongIds(String name) {
        Samples.load(GraphData.MODERN, graph);
        String file = folder.resolve(name).toString();
        g.io(file).write().iterate();
        copy.traversal().io(file).read().iterate();

        IoTest.assertModernGraph(copy, true, true);
        assertThat(copy.traversal().V().id().toList()).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L);
    }

    @Test
    void readsWhatJanusGraphExports() throws IOException {
        String edge = """
                {"id":{"@type":"janusgraph:RelationIdentifier","@value":{"relationId":"2dm-38g-6c5-38g"}},"%s":%s}""";
        String id = "{\"@type\":\"g:Int64\",\"@value\":4192}";
        String line = """
                {"id":%s,"label":"place","inE":{"near":[%s]},"outE":{"near":[%s]},"properties":{
                "name":[{"id":{"@type":"janusgraph:RelationIdentifier","@value":{"relationId":"170-38g-sl"}},"value":"\u0391\u03b8\u03ae\u03bd\u03b1"},
                {"id":{"@type":"janusgraph:RelationIdentifier","@value":{"relationId":"1l8-38g-sl"}},"value":"Athens"}],
                "at":[{"id":{"@type":"janusgraph:RelationIdentifier","@value":{"relationId":"1zg-38g-1l1"}},
                "value":{"@type":"janusgraph:Geoshape","@value":{"coordinates":[{"@type":"g:Double","@value":23.72},{"@type":"g:Double","@value":37.97}]}}}]}}""".formatted(id, edge.formatted("outV", id), edge.formatted("inV", id));
        Path file = Files.writeString(folder.resolve("export.data"), line.replace("\n", ""));

        g.io(file.toString()).with(IO.reader, IO.graphson).read().iterate();

        assertThat(g.V(4192).values("name").toList()).containsExactly("\u0391\u03b8\u03ae\u03bd\u03b1", "Athens");
        assertThat(g.E("2dm-38g-6c5-38g").inV().values("at").toList()).containsExactly(Geoshape.point(37.97, 23.72));
    }

    @Test
    void refusesGraphsonThatIsNotUtf8() throws IOException {
        Path file = Files.writeString(
                folder.resolve("latin.json"), "{\"id\":\"caf\u00e9\",\"label\":\"a\"}", StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> g.io(file.toString()).read().iterate())
                .hasMessageContaining("latin.json")
                .hasMessageContaining("UTF-8");
    }

    @Test
    void aReadJoinsAThreadedTransactionAndLeavesItOpen() {
        try (CardeaTransaction tx = graph.newTransaction()) {
            Samples.load(GraphData.CREW, tx);
            assertThat(tx.traversal()
                            .V()
                            .has("name", "marko")
                            .values("location")
                            .toList())
                    .hasSize(4);
        }
        assertThat(g.V().toList()).isEmpty();
    }

    @Test
    void graphmlKeepsTextOutsideAscii() {
        graph.addVertex(T.id, "1", "text", "\u00e9 \u4e2d <&>");
        String file = folder.resolve("graph.xml").toString();
        g.io(file).write().iterate();
        copy.traversal().io(file).read().iterate();

        assertThat(copy.traversal().V("1").values("text").toList()).containsExactly("\u00e9 \u4e2d <&>");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void graphmlIdsThatAreNumbersComeBackAsNumbers(boolean byBuilder) throws IOException {
        List<Object> ids = List.of(3L, -4L, "007", "urn:five");
        for (Object id : ids) {
            Vertex vertex = graph.addVertex(T.id, id);
            vertex.addEdge("to", vertex, T.id, id, "n", 1);
        }
        String file = folder.resolve("graph.xml").toString();
        g.io(file).write().iterate();

        if (byBuilder) {
            copy.io(IoCore.graphml()).readGraph(file);
        } else {
            copy.traversal().io(file).read().iterate();
        }

        assertThat(copy.traversal().V().id().toList()).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(copy.traversal().E().has("n", 1).id().toList()).containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void graphmlResolvesNoExternalEntity() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "another file's text");
        Path file = Files.writeString(
                folder.resolve("graph.graphml"),
                GRAPHML.formatted("<!DOCTYPE graphml [<!ENTITY other SYSTEM \"" + other.toUri() + "\">]>", "&other;"));

        assertThatThrownBy(() -> g.io(file.toString()).read().iterate())
                .hasStackTraceContaining("\"other\" was referenced, but not declared");
        assertThatThrownBy(() -> graph.io(IoCore.graphml()).readGraph(file.toString()))
                .hasStackTraceContaining("\"other\" was referenced, but not declared");
        assertThat(g.V().toList()).isEmpty();
    }
}
