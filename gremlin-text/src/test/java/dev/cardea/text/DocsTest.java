package dev.cardea.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's examples: each line of Gremlin must give the lines after it. */
class DocsTest {
    private static final Pattern BLOCK = Pattern.compile("```gremlin\n(.*?)```", Pattern.DOTALL);

    private static String page(String name) throws IOException {
        return Files.readString(Path.of(System.getProperty("cardea.root"), "docs", name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gremlin-text.md", "predicates.md"})
    void examplesGiveWhatThePageSays(String name) throws IOException {
        List<String> written = BLOCK.matcher(page(name))
                .results()
                .flatMap(block -> block.group(1).lines())
                .toList();
        GraphTraversalSource g = TinkerFactory.createModern().traversal();
        Map<String, Object> variables = new HashMap<>();
        List<String> seen = new ArrayList<>();
        for (String line : Iterables.filter(written, line -> !line.startsWith("==>"))) {
            seen.add(line);
            try {
                GremlinText.evaluate(line, g, variables).forEachRemaining(result -> seen.add("==> " + result));
            } catch (GremlinSyntaxException e) {
                seen.add("==> " + e.getMessage());
            }
        }
        assertThat(seen).isNotEmpty().isEqualTo(written);
    }

    @ParameterizedTest
    @EnumSource
    void statesEachLimit(Limit limit) throws IOException {
        assertThat(page("gremlin-text.md")).contains(String.format(Locale.ROOT, "| %,d |", limit.most()));
    }
}
