package dev.cardea.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaException;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.example.GraphOfTheGods;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.loader.records.FileFormat;
import dev.cardea.schema.CardeaManagement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.io.GraphReader;
import org.apache.tinkerpop.gremlin.structure.io.graphml.GraphMLReader;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONReader;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest extends LoaderTestBase {
    private static final int SEEDS = Boolean.getBoolean("cardea.soak") ? 3000 : 40;

    private void assertComesBack(CardeaGraph source, String name, String reason) {
        Path file = folder.resolve(name);
        Exporter.from(source).run(file);
        try (CardeaGraph copy = CardeaFactory.open("inmemory")) {
            Importer.into(copy).run(file);
            boolean withPropertyIds = FileFormat.of(file) == FileFormat.GRAPHSON;
            assertThat(describe(copy, withPropertyIds))
                    .as(reason)
                    .containsExactlyElementsOf(describe(source, withPropertyIds));
        }
    }

    private void assertComesBack(String name) {
        graph.tx().commit();
        assertComesBack(graph, name, name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"g.json", "g.graphml.gz", "g.csv", "g.tsv.gz"})
    void randomGraphsComeBack(String name) {
        for (int seed = 0; seed < SEEDS; seed++) {
            try (CardeaGraph random = CardeaFactory.open("inmemory")) {
                new RandomGraphs(seed, FileFormat.of(Path.of(name))).fill(random);
                assertComesBack(random, name, "seed " + seed);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"g.json", "g.graphml", "g.csv"})
    void theAwkwardCasesComeBack(String name) {
        assertComesBack(name);

        graph.addVertex(
                "at",
                Instant.ofEpochSecond(1, 2),
                "bytes",
                new byte[] {1, -1},
                "byte",
                (byte) 1,
                "short",
                (short) 2,
                "char",
                'c');
        Stream.of(1, 2.5, "x", "").forEach(value -> graph.addVertex("k", value));
        graph.addVertex();
        assertComesBack(name);
    }

    @Test
    void csvHasAColumnForEachTypeAndKeepsFormulasAsText() throws IOException {
        graph.addVertex(T.id, -1L, T.label, "@x", "k", -5);
        graph.addVertex(T.id, "=A1", "k", "=1+1");
        graph.addVertex(T.id, 3L, "k", "'=kept", "+k", "");
        assertComesBack("g.csv");

        assertThat(Files.readAllLines(folder.resolve("g-vertices.csv")))
                .containsExactly(
                        "~id,~label,k:int,k:string,'+k:string",
                        "-1,'@x,-5,,",
                        "'=A1,vertex,,'=1+1,",
                        "3,vertex,,''=kept,\"\"");
    }

    static Stream<Arguments> whatAFormatCannotHold() {
        return Stream.of(
                limit(
                        "g.csv",
                        graph -> graph.addVertex().property("k", 1, "since", 2),
                        "CSV cannot hold the meta-properties of 'k', found on vertex '1'"),
                limit("g.csv", graph -> graph.addVertex("k", 1, "k", "x", "k", 2), "differently typed values of 'k'"),
                limit("g.csv", graph -> graph.addVertex("k", Map.of()), "the map value of 'k'"),
                limit("g.csv", graph -> graph.addVertex(T.id, "3"), "this String id"),
                limit("g.csv", graph -> graph.addVertex("k ", 1), "the name of 'k '"),
                limit("g.csv", graph -> graph.addVertex("k", "\uD800"), "surrogate"),
                limit(
                        "g.graphml",
                        graph -> graph.addVertex("k", 1, "k", 2),
                        "GraphML cannot hold the several values of 'k'"),
                limit("g.graphml", graph -> graph.addVertex("k", "a\0"), "the character U+0000"),
                limit("g.graphml", graph -> graph.addVertex("labelV", "a"), "'labelV'"),
                limit("g.graphml", graph -> graph.addVertex(T.id, new UUID(1, 2)), "this UUID id"));
    }

    private static Arguments limit(String name, Consumer<Graph> fill, String message) {
        return Arguments.of(name, fill, message);
    }

    @ParameterizedTest
    @MethodSource("whatAFormatCannotHold")
    void anExportThatWouldLoseSomethingStopsAndLeavesOldFilesAlone(String name, Consumer<Graph> fill, String message) {
        Path old = file(name.replace(".csv", "-vertices.csv"), "old");
        fill.accept(graph);
        graph.tx().commit();

        assertThatThrownBy(() -> Exporter.from(graph).run(folder.resolve(name)))
                .isInstanceOf(CardeaException.class)
                .hasMessageContaining(message)
                .hasMessageContaining(".json");

        assertThat(folder.toFile().listFiles()).containsExactly(old.toFile());
        assertThat(old).hasContent("old");
        assertComesBack("g.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"g.json", "g.graphml", "g.csv"})
    void anExportIsOneSnapshot(String name) {
        Vertex hub = graph.addVertex();
        IntStream.range(0, 1500).forEach(i -> hub.addEdge("e", graph.addVertex("n", i)));
        graph.tx().commit();
        List<String> before = describe(graph, false);
        graph.tx().rollback();

        Exporter.from(graph)
                .progress((fraction, elements) ->
                        graph.transact(other -> other.V().drop().toList()))
                .run(folder.resolve(name));

        assertThat(g.V().count().next()).isZero();
        load(folder.resolve(name));
        assertThat(describe(graph, false)).isEqualTo(before);
    }

    @Test
    void tinkerPopReadsOurFilesAndWeReadItsGraphSon() throws IOException {
        graph.addVertex(T.id, "a", T.label, "x", "n", 1)
                .addEdge("e", graph.addVertex(T.id, "b", "n", "one"), T.id, "c", "w", 0.5f);
        graph.tx().commit();
        Map<String, GraphReader> readers = Map.of(
                "g.json",
                GraphSONReader.build().create(),
                "g.graphml",
                GraphMLReader.build().create());
        for (String name : readers.keySet()) {
            Exporter.from(graph).run(folder.resolve(name));
            try (CardeaGraph copy = CardeaFactory.open("inmemory");
                    InputStream in = Files.newInputStream(folder.resolve(name))) {
                readers.get(name).readGraph(in, copy);
                assertThat(describe(copy, false)).isEqualTo(describe(graph, false));
            }
        }

        ByteArrayOutputStream written = new ByteArrayOutputStream();
        GraphSONWriter.build().create().writeGraph(written, graph);
        assertThat(folder.resolve("g.json")).hasContent(written.toString(UTF_8));
    }

    @Test
    void theSchemaBesideAnExportRestoresTheDeclarations() throws IOException {
        GraphOfTheGods.loadWithoutMixedIndex(graph, true);
        Path schemaFile = folder.resolve("gods.schema.json");

        ExportReport report = Exporter.from(graph).run(folder.resolve("gods.json.gz"));

        assertThat(report)
                .isEqualTo(new ExportReport(
                        new ElementCounts(12, 17), List.of(folder.resolve("gods.json.gz"), schemaFile)));
        assertThat(refusal(schemaFile)).contains("is a schema", "--apply");
        try (CardeaGraph copy = CardeaFactory.open("inmemory");
                CardeaManagement schema = copy.openManagement()) {
            schema.applyJson(Files.readString(schemaFile));
            assertThat(schema.getGraphIndex("name").isUnique()).isTrue();
            schema.commit();
            Importer.into(copy).run(report.files().get(0));
            assertThat(describe(copy, true)).isEqualTo(describe(graph, true));
        }
    }
}
