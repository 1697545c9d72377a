package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.StorageException;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Text;
import dev.cardea.codec.ValueType;
import dev.cardea.layout.Identity;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Stored;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stored format. With the system property {@code cardea.generate} it writes its fixture and the manual's example anew. */
class FormatTest {
    private static final boolean GENERATE = Boolean.getBoolean("cardea.generate");
    private static final Path ROOT = Path.of(System.getProperty("cardea.root"));
    private static final Path FIXTURE = ROOT.resolve("embedded/src/test/stores/format-" + Identity.FORMAT_VERSION);
    private static final String HINT = "docs/format.md says what to do after changing the format";

    private static final List<Object> VALUES = List.of(
            "text",
            "lone \ud800",
            1,
            2L,
            3.5,
            4.5f,
            true,
            (byte) 5,
            (short) 6,
            BigInteger.TEN.pow(30),
            new BigDecimal("7.10"),
            'c',
            new UUID(8, 9),
            Date.from(Instant.ofEpochMilli(10)),
            Instant.ofEpochSecond(11, 12),
            OffsetDateTime.parse("2020-01-02T03:04:05+06:00"),
            ZonedDateTime.parse("2020-01-02T03:04:05+01:00[Europe/Oslo]"),
            LocalDateTime.parse("1500-01-02T03:04"),
            LocalDate.parse("9999-01-02"),
            LocalTime.NOON,
            OffsetTime.parse("03:04+05:00"),
            Duration.ofNanos(13),
            Period.of(1, 2, 3),
            Geoshape.point(54, 10),
            Geoshape.circle(54, 10, 20),
            new byte[] {1},
            new boolean[] {true},
            new short[] {2},
            new char[] {'d'},
            new int[] {3},
            new long[] {4},
            new float[] {5},
            new double[] {6},
            new String[] {"e"},
            ByteBuffer.wrap(new byte[] {7}),
            Arrays.asList(1, null),
            Set.of("f"),
            Map.of("g", List.of(8)));

    @TempDir
    Path scratch;

    @Test
    void theFixtureReadsAsItWasWritten() throws IOException {
        try (CardeaGraph fresh = CardeaFactory.open(scratch.resolve("fresh").toString())) {
            fill(fresh);
            if (GENERATE) {
                Graphs.deleteFolder(Files.createDirectories(FIXTURE));
                fresh.backup(FIXTURE);
            }
            CardeaFactory.restore(FIXTURE, scratch.resolve("old").toString());

            try (CardeaGraph old = CardeaFactory.open(scratch.resolve("old").toString())) {
                assertThat(old.check().problems()).as(HINT).isEmpty();
                assertThat(contentOf(old)).as(HINT).isEqualTo(contentOf(fresh));
                assertThat(old.traversal().V("samples").values("value").toList().toArray())
                        .isEqualTo(VALUES.toArray());
            }
        }
    }

    @Test
    void theFixtureHoldsEveryTypeOfValue() {
        assertThat(VALUES.stream().map(value -> ValueType.of(value.getClass()))).contains(ValueType.values());
    }

    private static void fill(CardeaGraph graph) {
        Operations.declare(graph);
        Graphs.toggleIndex(graph, "byValue", Vertex.class, "value");
        Graphs.toggleIndex(graph, "byWeight", Edge.class, "weight");
        graph.variables().set("port", "north");
        Graphs.write(graph, g -> {
            Vertex samples = graph.addVertex(T.id, "samples", "note", "dry dock");
            VALUES.forEach(value -> samples.property(VertexProperty.Cardinality.list, "value", value, "meta", 1));
            samples.addEdge("owner", samples, T.id, new UUID(1, 2));
            IntStream.range(0, 200).forEach(i -> samples.addEdge("link", graph.addVertex("code", i), "weight", i % 7));
        });
    }

    private static Object contentOf(CardeaGraph graph) {
        try (CardeaManagement schema = graph.openManagement()) {
            return graph.transact(g -> List.of(
                    schema.toJson(),
                    graph.variables().asMap(),
                    g.V().elementMap("name", "note", "code").toList(),
                    g.V().properties()
                            .project("id", "meta")
                            .by(T.id)
                            .by(__.valueMap())
                            .toList(),
                    g.E().elementMap().toList(),
                    g.V().has("note", Text.textContains("dock")).id().toList()));
        }
    }

    @Test
    void theManualsExampleIsWhatIsStored() throws IOException {
        StringBuilder rows = new StringBuilder("```text\n");
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            Graphs.write(
                    graph,
                    g -> g.addV("tug")
                            .property("tons", 60)
                            .addE("tows")
                            .to(__.addV("tug"))
                            .iterate());
            HexFormat hex = HexFormat.ofDelimiter(" ");
            for (Row row : engineOf(graph)
                    .store()
                    .scan(Keys.HEAD, Stored.TAIL, false, 100)
                    .rows()) {
                rows.append("%-12s = %s\n".formatted(hex.formatHex(row.key()), hex.formatHex(row.value())));
            }
        }
        Path page = ROOT.resolve("docs/format.md");
        if (GENERATE) {
            Files.writeString(page, Files.readString(page).replaceFirst("```text\n[^`]*", rows.toString()));
        }

        assertThat(Files.readString(page)).as(HINT).contains(rows + "```");
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAsItIs() throws IOException {
        Path folder = scratch.resolve("newer");
        try (CardeaGraph graph = CardeaFactory.open(folder.toString())) {
            Store store = engineOf(graph).store();
            store.write(List.of(new Write(Keys.IDENTITY, new byte[] {Identity.FORMAT_VERSION + 1})));
            store.sync();
        }
        Map<Path, Long> sizes =
                Maps.toMap(MoreFiles.listFiles(folder), file -> file.toFile().length());

        assertThatThrownBy(() -> CardeaFactory.open(folder.toString()))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(
                        "format " + (Identity.FORMAT_VERSION + 1), "reads format " + Identity.FORMAT_VERSION);

        assertThat(Maps.toMap(MoreFiles.listFiles(folder), file -> file.toFile().length()))
                .isEqualTo(sizes);
    }

    @Test
    void aFolderOfSomethingElseIsRefusedAndLeftAsItIs() throws IOException {
        Path foreign = Files.writeString(scratch.resolve("00000000.jdb"), "another program's log");

        assertThatThrownBy(() -> CardeaFactory.open(scratch.toString()))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("JanusGraph");
        assertThatThrownBy(() -> CardeaFactory.restore(FIXTURE, scratch.toString()))
                .hasMessageContaining("overwrites nothing");

        assertThat(MoreFiles.listFiles(scratch)).containsExactly(foreign);
        assertThat(foreign).hasContent("another program's log");
    }
}
