package dev.cardea;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.cardea.differential.TestGraphs;
import dev.cardea.elasticsearch.ElasticsearchServer;
import dev.cardea.example.GraphOfTheGods;
import dev.cardea.text.GremlinText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalExplanation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the README's program and the examples of plans, and follows the manual's links. */
class ReadmeTest {
    private static final Path ROOT = Path.of(System.getProperty("cardea.root"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"lucene", "elasticsearch"})
    void theProgramPrintsWhatTheReadmeSays(String backend) throws Exception {
        Path source = Files.writeString(folder.resolve("Harbour.java"), block("README.md", "java"));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .isZero();
        String graph = backend.equals("lucene")
                ? folder.resolve("data").toString()
                : Files.writeString(
                                folder.resolve("graph.properties"),
                                "storage.backend=berkeleyje\nstorage.directory=data\nindex.search.hostname="
                                        + ElasticsearchServer.shared().address())
                        .toString();

        PrintStream standardOutput = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            System.setOut(new PrintStream(printed, true, UTF_8));
            loader.loadClass("Harbour").getMethod("main", String[].class).invoke(null, (Object) new String[] {graph});
        } finally {
            System.setOut(standardOutput);
        }
        assertThat(printed.toString(UTF_8).strip()).isEqualTo("[Patience]");
    }

    @Test
    void thePlansAreThoseShown() throws IOException {
        try (CardeaGraph graph = CardeaFactory.open("inmemory")) {
            GraphOfTheGods.load(graph);
            TestGraphs.awaitSearch(graph);
            List<String> lines = block("docs/plans.md", "gremlin").lines().toList();

            assertThat(Lists.partition(lines, 2)).hasSize(3).allSatisfy(example -> {
                TraversalExplanation explanation = (TraversalExplanation)
                        GremlinText.evaluate(example.get(0) + ".explain()", graph.traversal(), new HashMap<>())
                                .next();
                assertThat("==> "
                                + Iterables.getLast(explanation.getStrategyTraversals())
                                        .getValue1())
                        .isEqualTo(example.get(1));
            });
        }
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            List<Path> targets = new ArrayList<>();
            for (Path page : Stream.concat(docs, Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CONTRIBUTING.md")))
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                Pattern.compile("]\\(([\\w./-]+)(#[\\w-]+)?\\)")
                        .matcher(Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))
                        .results()
                        .forEach(link -> targets.add(page.resolveSibling(link.group(1))));
            }
            assertThat(targets)
                    .isNotEmpty()
                    .allSatisfy(target -> assertThat(target).exists());
        }
    }

    static String block(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
