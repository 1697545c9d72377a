package dev.cardea.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.PropertyKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LargeImportTest extends LoaderTestBase {
    private static final int VERTICES = 2000;

    private final CardeaGraph small = CardeaFactory.build()
            .set("storage.backend", "inmemory")
            .set("tx.max-size", 100_000)
            .open();

    @AfterEach
    void closeSmall() {
        small.close();
    }

    @Test
    void bothWaysTakeAndRejectTheSameRows() throws IOException {
        Random random = new Random(3);
        Path vertices = table(
                "vertices.csv",
                "~id,~label,code:Int,tags:String[]",
                i -> "v" + random.nextInt(VERTICES) + ",thing," + (i % 97 == 0 ? "x" : random.nextInt(VERTICES))
                        + ",a;b");
        Path edges = table(
                "edges.csv",
                "~id,~from,~to,~label,weight:Double",
                i -> random.nextInt(10 * VERTICES) + ",v" + random.nextInt(VERTICES) + ",v" + random.nextInt(VERTICES)
                        + (i % 2 == 0 ? ",owns," : ",knows,") + i);
        for (CardeaGraph each : List.of(graph, small)) {
            try (CardeaManagement schema = each.openManagement()) {
                PropertyKey code =
                        schema.makePropertyKey("code").dataType(Integer.class).make();
                schema.buildIndex("byCode", Vertex.class).addKey(code).unique().buildCompositeIndex();
                schema.makeEdgeLabel("owns").multiplicity(Multiplicity.ONE2MANY).make();
                schema.commit();
            }
        }

        ImportReport inOneCommit =
                Importer.into(graph).skipBad(folder.resolve("one.csv")).run(edges, vertices);
        ImportReport inBulk =
                Importer.into(small).alone().skipBad(folder.resolve("bulk.csv")).run(edges, vertices);

        assertThat(inBulk).isEqualTo(inOneCommit);
        assertThat(describe(small, false)).isEqualTo(describe(graph, false));
        assertThat(Files.readString(folder.resolve("bulk.csv")))
                .isEqualTo(Files.readString(folder.resolve("one.csv")))
                .contains("already a vertex", "already an edge", "no vertex", "unique index", "ONE2MANY", "'x'");
    }

    @Test
    void filesThatDoNotFitOneCommitGoInBulk() {
        List<Double> fractions = new ArrayList<>();

        ImportReport report = Importer.into(small)
                .createVertices()
                .progress((fraction, elements) -> fractions.add(fraction))
                .run(chain());

        assertThat(report.imported()).isEqualTo(new ElementCounts(VERTICES + 1, VERTICES));
        assertThat(small.traversal().V(VERTICES - 2).out().out().id().toList()).containsExactly((long) VERTICES);
        assertThat(fractions)
                .allMatch(fraction -> fraction >= 0 && fraction <= 1)
                .endsWith(1.0);
    }

    @Test
    void filesThatFitOneCommitLetOthersWork() {
        graph.addVertex(T.id, "meanwhile");

        Importer.into(graph).createVertices().run(chain());
        graph.tx().commit();

        assertThat(g.V().count().next()).isEqualTo(VERTICES + 2);
    }

    @Test
    void anErrorNamesItsLineAndNothingIsStored() {
        Path vertices = table("vertices.csv", "id", String::valueOf);

        assertThatThrownBy(() -> Importer.into(small).run(vertices, chain()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("chain.csv, line 2001, column to: there is no vertex '2000'");

        assertThat(small.vertices()).isExhausted();
    }

    @Test
    void anEarlyErrorStopsTheReader() {
        Path same = file("same.csv", "id\n" + "1\n".repeat(100_000));

        assertThatThrownBy(() -> Importer.into(small).alone().run(same))
                .hasMessageContaining("same.csv, line 3, column id: there is already a vertex");

        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("cardea-import-reader"));
    }

    private Path chain() {
        return table("chain.csv", "from,to", i -> i + "," + (i + 1));
    }

    private Path table(String name, String header, IntFunction<String> row) {
        return file(
                name,
                IntStream.range(0, VERTICES).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }
}
