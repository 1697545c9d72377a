package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.engineOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Bytes;
import dev.cardea.CardeaGraph;
import dev.cardea.CheckReport;
import dev.cardea.attribute.Text;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.Terms;
import dev.cardea.layout.Block;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Head;
import dev.cardea.layout.Keys;
import dev.cardea.layout.LabelTerms;
import dev.cardea.layout.Posting;
import dev.cardea.layout.Slots;
import dev.cardea.layout.Stored;
import dev.cardea.layout.VertexRow;
import dev.cardea.search.Document;
import dev.cardea.search.SearchIndex;
import dev.cardea.store.FaultyStore;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages a closed graph's rows, as a fault of the engine might, and has that found and repaired. */
class CheckTest {
    private static final int ITEMS = 400;

    /** The first vertex, with an edge from every other and to every other. */
    private static final long HUB = 1;

    private FaultyStore disk;
    private Object content;

    @BeforeEach
    void create(@TempDir Path folder) {
        disk = new FaultyStore(folder);
        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            fill(graph);
            content = contentOf(graph);
        }
    }

    private static void fill(CardeaGraph graph) {
        Graphs.toggleIndex(graph, "bySize", Vertex.class, "size");
        Graphs.toggleIndex(graph, "byWeight", Edge.class, "weight");
        Graphs.write(graph, g -> {
            Vertex hub = graph.addVertex("hub");
            for (int i = 0; i < ITEMS; i++) {
                Vertex item = graph.addVertex(T.id, "v" + i, "size", i, "size", i, "note", "item number" + i);
                hub.addEdge("tows", item, T.id, "e" + i, "weight", i);
                item.addEdge("follows", hub);
            }
        });
        graph.variables().set("port", "north");
    }

    private static Object contentOf(CardeaGraph graph) {
        return graph.transact(g -> List.of(
                g.V().valueMap().with(WithOptions.tokens).toList(),
                g.E().elementMap().toList(),
                g.V().has("size", P.gt(5)).id().toSet(),
                g.E().has("weight", P.lt(300)).id().toSet(),
                g.V(HUB).in().id().toList(),
                List.of(
                        g.V().count().next(),
                        g.V(HUB).outE().count().next(),
                        g.E("e0").count().next())));
    }

    @AfterEach
    void discard() {
        disk.close();
    }

    @Test
    void aSoundGraphIsCounted() {
        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            assertThat(graph.repair())
                    .isEqualTo(new CheckReport(ITEMS + 1, 2 * ITEMS, List.of(), List.of(), List.of()));
        }
    }

    static Stream<Arguments> derivedRuns() {
        return Stream.of(
                Arguments.of(Slots.LABELS, "The index of vertex labels"),
                Arguments.of(Slots.EDGE_SOURCES, "The index of edge labels"),
                Arguments.of(Slots.LOCATOR, "The locator of edges"),
                Arguments.of(Slots.userIds(Kind.VERTEX), "The index of vertex ids"),
                Arguments.of(Slots.userIds(Kind.EDGE), "The index of edge ids"),
                Arguments.of(Slots.index(1), "The index 'bySize'"),
                Arguments.of(Slots.index(2), "The index 'byWeight'"),
                Arguments.of(Slots.edges(HUB, false), "The table of incoming edges"));
    }

    @ParameterizedTest
    @MethodSource("derivedRuns")
    void aLostRunIsRebuilt(long slot, String name) {
        tamper(store -> store.write(rowsOf(store, slot).stream()
                .map(row -> new Write(row.key(), null))
                .toList()));

        assertRepaired(name + " lacks an entry");
    }

    @ParameterizedTest
    @MethodSource("derivedRuns")
    void aRunWithoutItsFirstBlockIsRebuilt(long slot, String name) {
        tamper(store -> store.write(List.of(new Write(rowsOf(store, slot).get(0).key(), null))));

        assertRepaired(name + " is unreadable in places");
    }

    @Test
    void entriesThatNothingCallsForAreRemoved() {
        patch(Slots.index(1), new Posting(Terms.of(7), 300, 0, Fields.EMPTY));
        patch(Slots.index(9), new Posting(Terms.of(7), 9999, 0, Fields.EMPTY));
        patch(Slots.edges(HUB, false), new Posting(LabelTerms.of(1), 5, 9999, Fields.EMPTY));

        assertRepaired(
                "The index 'bySize' has an entry that nothing calls for: vertex number 300",
                "An index that the schema does not have has an entry",
                "The table of incoming edges has an entry that nothing calls for: edge number 9999");
    }

    @Test
    void anEndWithOtherPropertiesIsMadeTheSame() {
        patch(Slots.edges(2, false), new Posting(LabelTerms.of(1), HUB, 1, Fields.EMPTY));

        assertRepaired("The table of incoming edges has an entry that differs from its element: edge number 1");
    }

    @Test
    void aLostOutgoingEndComesBackFromTheOtherEnd() {
        patch(Slots.edges(HUB, true), new Posting(LabelTerms.of(1), 2, 1, null));

        assertRepaired("The table of incoming edges has an entry that nothing calls for: edge number 1");
    }

    @Test
    void countsAndDegreesAreCountedAgain() {
        tamper(store -> {
            Head head = Head.decode(store.get(List.of(Keys.HEAD)).get(0));
            head.vertices().add(VertexRow.of(1, 2, Fields.EMPTY), 3);
            long slot = Slots.edges(HUB, true);
            Row tail = Iterables.getLast(rowsOf(store, slot));
            Block miscounted = ((Block) Stored.decode(slot, Stored.TAIL, tail.value())).withDegrees(new long[] {1, 7});
            store.write(List.of(new Write(Keys.HEAD, head.encode()), new Write(tail.key(), miscounted.encode())));
        });

        assertRepaired(
                "A count of a vertex's edges is wrong: vertex number 1",
                "The vertex counts, in all or by label, are wrong: 404 recorded and 401 found");
    }

    @Test
    void aRepairUndoesNothingThatOthersWriteMeanwhile() {
        tamper(store -> store.write(rowsOf(store, Slots.index(1)).stream()
                .map(row -> new Write(row.key(), null))
                .toList()));

        try (CardeaGraph graph = Graphs.open(disk.settings());
                Background writer = new Background(
                        Duration.ofMillis(1),
                        i -> Graphs.write(
                                graph,
                                g -> g.V("v" + i % ITEMS).property("size", -i).iterate()))) {
            writer.awaitRounds(5);
            assertThat(graph.repair().problems()).isEmpty();
            writer.awaitRounds(5);
            Graphs.assertSound(graph);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', 'A vertex is missing, although it has edges'",
        "01ff, The table of vertices is unreadable in places",
        "63, The table of vertices is unreadable in places"
    })
    void damageToAVertexIsReportedAndNothingIsRebuiltFromIt(String row, String problem) {
        tamper(store -> store.write(List.of(new Write(
                Keys.slot(Slots.row(5), Stored.TAIL),
                row.isEmpty() ? null : HexFormat.of().parseHex(row)))));

        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            long before = engineOf(graph).timeline().latest().sequence();
            CheckReport report = graph.repair();
            assertThat(report.problems()).contains(problem + ": vertex number 5");
            assertThat(report.repaired()).isEmpty();
            assertThat(engineOf(graph).timeline().latest().sequence()).isEqualTo(before);
        }
    }

    @Test
    void aBrokenConstraintIsReported() {
        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            Graphs.change(
                    graph,
                    schema -> Graphs.index(schema, "byNote", Vertex.class, "note")
                            .unique()
                            .buildCompositeIndex());
            engineOf(graph).committer().exclusively(draft -> {
                VertexRow twin = draft.vertex(5);
                draft.create(VertexRow.of(
                        draft.head().numbers().vertices().incrementAndGet(),
                        twin.label(),
                        Arrays.copyOfRange(twin.bytes(), twin.start(), twin.end())));
            });

            assertThat(graph.check().problems())
                    .hasSize(2)
                    .anyMatch(line -> line.startsWith("An id is not unique"))
                    .anyMatch(line -> line.contains("'byNote' has note=item number3"));
        }
    }

    @Test
    void aSearchIndexThatDiffersIsBuiltAgain() {
        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            Graphs.change(
                    graph,
                    schema ->
                            Graphs.index(schema, "notes", Vertex.class, "note").buildMixedIndex("search"));
            SearchIndex backend = Graphs.searchOf(graph).backend();
            backend.write(
                    LongStream.rangeClosed(1, ITEMS)
                            .mapToObj(id -> new Document(id, Map.of()))
                            .toList(),
                    new long[] {ITEMS + 1},
                    Long.MAX_VALUE);
            backend.refresh();

            assertRepaired(
                    graph,
                    "'notes' has a document that nothing calls for: vertex number 1",
                    "'notes' lacks documents: 1 of 400",
                    "'notes' does not find an element by its values");
            assertThat(graph.traversal()
                            .V()
                            .has("note", Text.textContains("number7"))
                            .id()
                            .toList())
                    .containsExactly("v7");
        }
    }

    @Test
    void aFlippedByteOnDiskIsReported(@TempDir Path folder) throws IOException {
        byte[] needle = "a text that is stored once".getBytes(UTF_8);
        try (CardeaGraph graph = Graphs.open(Graphs.onDisk(folder))) {
            fill(graph);
            Graphs.write(
                    graph,
                    g -> g.addV()
                            .property("text", needle)
                            .property("load", new byte[500_000])
                            .iterate());
        }
        for (Path file : MoreFiles.listFiles(folder)) {
            int at = file.toString().endsWith(".jdb") ? Bytes.indexOf(Files.readAllBytes(file), needle) : -1;
            if (at >= 0) {
                Graphs.flipByte(file, at);
            }
        }

        CardeaGraph graph = Graphs.open(Graphs.onDisk(folder));
        try (graph) {
            assertThat(graph.check().problems()).singleElement().asString().contains("is damaged", "checksum");
        }
    }

    private void assertRepaired(String... problems) {
        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            assertRepaired(graph, problems);
        }
        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            assertThat(contentOf(graph)).isEqualTo(content);
        }
    }

    private void assertRepaired(CardeaGraph graph, String... problems) {
        assertThat(String.join("\n", graph.check().problems())).contains(problems);

        CheckReport report = graph.repair();

        assertThat(report.problems()).isEmpty();
        assertThat(String.join("\n", report.repaired())).contains(problems);
        assertThat(contentOf(graph)).isEqualTo(content);
    }

    private void patch(long slot, Posting posting) {
        try (CardeaGraph graph = Graphs.open(disk.settings())) {
            engineOf(graph).committer().exclusively(draft -> draft.patch(slot, posting));
        }
    }

    private void tamper(Consumer<Store> damage) {
        try (Store store = disk.open()) {
            damage.accept(store);
            store.sync();
        }
    }

    private static List<Row> rowsOf(Store store, long slot) {
        return store.scan(Keys.slot(slot, Fields.EMPTY), Keys.slot(slot + 1, Fields.EMPTY), false, 1000)
                .rows();
    }
}
