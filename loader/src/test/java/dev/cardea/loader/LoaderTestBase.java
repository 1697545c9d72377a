package dev.cardea.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.loader.csv.CsvOptions;
import dev.cardea.loader.records.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty graph, a folder for files, and ways to compare graphs. */
abstract class LoaderTestBase {
    @TempDir
    Path folder;

    final CardeaGraph graph = CardeaFactory.open("inmemory");
    final GraphTraversalSource g = graph.traversal();

    @AfterEach
    void closeGraph() {
        graph.close();
    }

    Path file(String name, String content) {
        return file(name, content.getBytes(UTF_8));
    }

    Path file(String name, byte[] content) {
        try {
            return Files.write(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] gzip(String content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    ImportReport load(Path... files) {
        return load(new CsvOptions(), files);
    }

    ImportReport load(CsvOptions options, Path... files) {
        graph.tx().rollback();
        return Importer.into(graph).csv(options).run(files);
    }

    /** The message of an import that must fail and change nothing, as one commit and in bulk alike, without the folder's name. */
    String refusal(CsvOptions options, Path... files) {
        graph.tx().rollback();
        List<String> before = describe(graph, true);
        Throwable failure = catchThrowable(() -> load(options, files));
        assertThat(failure).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> Importer.into(graph).alone().csv(options).run(files))
                .hasMessage(failure.getMessage());
        assertThat(describe(graph, true)).isEqualTo(before);
        graph.tx().rollback();
        return failure.getMessage().replace(folder + File.separator, "");
    }

    String refusal(Path... files) {
        return refusal(new CsvOptions(), files);
    }

    List<Object> values(Object id, String key) {
        return g.V(id).values(key).toList();
    }

    static OffsetDateTime day(int year, int month, int day) {
        return OffsetDateTime.of(year, month, day, 0, 0, 0, 0, ZoneOffset.UTC);
    }

    /** Every element as text that shows every type, in an order that does not depend on the graph. */
    static List<String> describe(Graph graph, boolean withPropertyIds) {
        List<String> lines = new ArrayList<>();
        graph.vertices()
                .forEachRemaining(vertex ->
                        lines.add(typed(vertex.id()) + " " + vertex.label() + properties(vertex, withPropertyIds)));
        graph.edges()
                .forEachRemaining(edge -> lines.add(
                        typed(edge.id()) + " " + typed(edge.outVertex().id()) + " -" + edge.label() + "-> "
                                + typed(edge.inVertex().id()) + properties(edge, false)));
        Collections.sort(lines);
        return lines;
    }

    private static Map<String, List<String>> properties(Element element, boolean withIds) {
        Map<String, List<String>> byKey = new TreeMap<>();
        element.properties()
                .forEachRemaining(property -> byKey.computeIfAbsent(property.key(), key -> new ArrayList<>())
                        .add(typed(property.value())
                                + (property instanceof VertexProperty<?> own
                                        ? (withIds ? typed(own.id()) : "") + properties(own, false)
                                        : "")));
        return byKey;
    }

    private static String typed(Object value) {
        if (value instanceof Map<?, ?> map) {
            return "Map"
                    + map.entrySet().stream()
                            .map(entry -> typed(entry.getKey()) + typed(entry.getValue()))
                            .sorted()
                            .toList();
        }
        if (value instanceof Collection<?> items) {
            Stream<String> each = items.stream().map(LoaderTestBase::typed);
            return value instanceof Set ? "Set" + each.sorted().toList() : "List" + each.toList();
        }
        return value.getClass().getSimpleName()
                + Arrays.deepToString(new Object[] {value instanceof Date date ? date.toInstant() : value});
    }
}
