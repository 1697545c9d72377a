package dev.cardea.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.example.GraphOfTheGods;
import dev.cardea.text.GremlinText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** Runs the examples of {@code docs/schema.md} and {@code docs/search.md}. Those in Java are repeated here. */
class ManualTest extends SchemaFixture {
    private static final Path ROOT = Path.of(System.getProperty("cardea.root"));

    @Test
    void theJavaExamplesAreTheOnesThatRunHere() throws IOException {
        String source = Files.readString(ROOT.resolve("embedded/src/test/java/dev/cardea/schema/ManualTest.java"));

        assertThat(Iterables.concat(blocks("schema", "java"), blocks("search", "java")))
                .hasSize(2)
                .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example));
    }

    @Test
    void theSchemaPageIsTrue() throws IOException {
        graph.addVertex("desc", "Austin Bergstrom");
        graph.tx().commit();

        CardeaManagement mgmt = graph.openManagement();
        PropertyKey code = mgmt.makePropertyKey("code").dataType(String.class).make();
        PropertyKey dist = mgmt.makePropertyKey("dist").dataType(Integer.class).make();
        VertexLabel airport = mgmt.makeVertexLabel("airport").make();
        EdgeLabel route =
                mgmt.makeEdgeLabel("route").multiplicity(Multiplicity.SIMPLE).make();
        mgmt.buildIndex("byCode", Vertex.class)
                .addKey(code)
                .indexOnly(airport)
                .unique()
                .buildCompositeIndex();
        mgmt.buildIndex("text", Vertex.class)
                .addKey(mgmt.getOrCreatePropertyKey("desc"))
                .buildMixedIndex("search");
        mgmt.buildEdgeIndex(route, "byDist", Direction.OUT, Order.asc, dist);
        mgmt.commit();

        assertThat(mgmt.printIndexes()).isEqualTo(blocks("schema", "text").get(0));
        assertThatThrownBy(() -> change(
                        m -> m.makePropertyKey("desc").dataType(Long.class).make()))
                .hasMessage(blocks("schema", "text").get(1).strip());
        try (CardeaGraph other = CardeaFactory.open("inmemory")) {
            run(
                    other.traversal(),
                    "g.call('cardea.schema.apply').with('json', text)",
                    Map.of("text", blocks("schema", "json").get(0)));

            assertThat(run(other.traversal(), "g.call('cardea.schema').with('format', 'json')", Map.of()))
                    .isEqualTo(mgmt.toJson());
        }
    }

    @Test
    void theSearchPageIsTrue() throws IOException {
        GraphOfTheGods.load(graph);

        List<String> reasons = graph.indexQuery("edges", "e.reason:(loves waves)")
                .limit(10)
                .edgeStream()
                .map(hit -> hit.getElement().<String>value("reason"))
                .toList();

        assertThat(page("search")).contains("That gives `" + reasons + "`");
        assertThat(blocks("search", "gremlin"))
                .hasSize(2)
                .allSatisfy(block -> assertThat(block.lines()
                                .filter(line -> !line.startsWith("==> "))
                                .map(query -> query + "\n==> " + run(g, query, Map.of()) + "\n")
                                .collect(Collectors.joining()))
                        .isEqualTo(block));
        String table = page("search").substring(page("search").indexOf("| Query |"));
        assertThat(table.lines()
                        .filter(row -> row.startsWith("| `"))
                        .flatMap(row -> Pattern.compile("`([^`]+)`")
                                .matcher(row.substring(0, row.indexOf(" | ")))
                                .results())
                        .map(query -> query.group(1)))
                .hasSizeGreaterThan(10)
                .allSatisfy(query -> assertThat(graph.indexQuery(query.startsWith("v.") ? "vertices" : "edges", query)
                                .elementStream())
                        .isNotEmpty());
    }

    @CanIgnoreReturnValue
    private static String run(GraphTraversalSource g, String gremlin, Map<String, Object> variables) {
        return Joiner.on("\n==> ").join(GremlinText.evaluate(gremlin, g, new HashMap<>(variables)));
    }

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(page(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static String page(String name) throws IOException {
        return Files.readString(ROOT.resolve("docs/" + name + ".md"));
    }
}
