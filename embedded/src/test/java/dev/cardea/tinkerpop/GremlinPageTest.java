package dev.cardea.tinkerpop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.junit.jupiter.api.Test;

/** Runs the examples of {@code docs/gremlin.md}, in order, on one graph. */
class GremlinPageTest extends OnDisk {
    private static final Pattern EXAMPLE = Pattern.compile("^(g\\..*)\\n((?:==> .*\\n)*)", Pattern.MULTILINE);

    @Test
    void eachExampleGivesTheResultsShown() throws IOException {
        List<MatchResult> examples =
                EXAMPLE.matcher(Outcomes.manual()).results().toList();

        assertThat(examples).isNotEmpty();
        for (MatchResult example : examples) {
            Traversal<?, ?> traversal =
                    (Traversal<?, ?>) GremlinQueryParser.parse(example.group(1), new GremlinAntlrToJava(g));
            assertThat(traversal.toStream().map(result -> "==> " + result))
                    .as(example.group(1))
                    .containsExactlyElementsOf(example.group(2).lines().toList());
        }
    }
}
