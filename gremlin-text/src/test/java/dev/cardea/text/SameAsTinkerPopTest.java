package dev.cardea.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.COLON;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_FALSE;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_TRUE;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.NonEmptyStringLiteral;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.apache.commons.configuration2.ConfigurationUtils;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.junit.jupiter.api.Test;

/** Every traversal in TinkerPop's feature files must give the bytecode that TinkerPop's own parser gives. */
class SameAsTinkerPopTest {
    private static final GraphTraversalSource G = EmptyGraph.instance().traversal();
    private static final Pattern DOC_STRING = Pattern.compile("\"\"\"\\s*(g\\..*?)\\s*\"\"\"", Pattern.DOTALL);
    private static final Pattern PARAMETER = Pattern.compile("\\b(xx|vid|eid|v|e)\\d+\\b");
    private static final List<Object> PARAMETER_VALUES = List.of("text", 1, Map.of("key", 1));

    private static Set<String> traversals() throws IOException {
        Set<String> traversals = new TreeSet<>();
        for (ClassPath.ResourceInfo resource :
                ClassPath.from(SameAsTinkerPopTest.class.getClassLoader()).getResources()) {
            if (resource.getResourceName().endsWith(".feature")) {
                DOC_STRING
                        .matcher(Resources.toString(resource.url(), UTF_8))
                        .results()
                        .forEach(found -> traversals.add(found.group(1)));
            }
        }
        return traversals;
    }

    @Test
    void asWrittenWithOtherLiteralsAndWithVariables() throws IOException {
        Set<String> traversals = traversals();
        int asWritten = 0;
        int changed = 0;
        for (String text : traversals) {
            for (Object value : PARAMETER_VALUES) {
                Map<String, Object> variables = new HashMap<>();
                PARAMETER.matcher(text).results().forEach(name -> variables.put(name.group(), value));
                Bytecode expected = reference(text, variables);
                if (expected == null) {
                    continue;
                }
                asWritten++;
                assertSame(text, variables, expected);
                assertSame(withLiterals(text, literal -> asVariable(literal, variables)), variables, expected);
                String other = withLiterals(text, SameAsTinkerPopTest::another);
                Bytecode otherExpected = reference(other, variables);
                if (otherExpected != null) {
                    changed++;
                    assertSame(other, variables, otherExpected);
                }
                break;
            }
        }
        // The rest are there to show an error, or hold a random value.
        assertThat(asWritten).isGreaterThan(1500).isGreaterThan(traversals.size() * 95 / 100);
        assertThat(changed).isGreaterThan(asWritten * 9 / 10);
    }

    /** Null if TinkerPop refuses the text, or may give something else each time. */
    private static Bytecode reference(String text, Map<String, Object> variables) {
        if (Stream.of("UUID()", "datetime()", "DateTime()").anyMatch(text::contains)) {
            return null;
        }
        try {
            return ((Traversal<?, ?>) GremlinQueryParser.parse(
                            text, new GremlinAntlrToJava(G, new VariableResolver.DirectVariableResolver(variables))))
                    .asAdmin()
                    .getBytecode();
        } catch (RuntimeException refused) {
            return null;
        }
    }

    private static void assertSame(String text, Map<String, Object> variables, Bytecode expected) {
        Binding binding = new Binding(Iterables.getOnlyElement(Script.statements(text)), variables, Set.of());
        Bytecode actual = ((Traversal<?, ?>) Template.of(binding).run(binding, G))
                .asAdmin()
                .getBytecode();
        assertThat(comparable(actual)).as(text).isEqualTo(comparable(expected));
    }

    /** Bytecode's own equality sees neither a strategy's settings nor an array's members. */
    private static Object comparable(Object value) {
        if (value instanceof Bytecode bytecode) {
            return Streams.stream(bytecode.getInstructions())
                    .map(step -> List.of(step.getOperator(), comparable(step.getArguments())))
                    .toList();
        }
        if (value instanceof Object[] array) {
            return Arrays.stream(array).map(SameAsTinkerPopTest::comparable).toList();
        }
        return value instanceof TraversalStrategy<?> strategy
                ? strategy + ConfigurationUtils.toString(strategy.getConfiguration())
                : value;
    }

    private static String withLiterals(String text, Function<Token, String> replacement) {
        List<Token> tokens = new Lexing(text).tokens();
        StringBuilder result = new StringBuilder();
        for (int at = 0; at < tokens.size() - 1; at++) {
            Token token = tokens.get(at);
            boolean literal =
                    Binding.isLiteral(token.getType()) || token.getType() == K_TRUE || token.getType() == K_FALSE;
            String written = literal ? replacement.apply(token) : token.getText();
            result.append(literal && tokens.get(at + 1).getType() == COLON ? "(" + written + ")" : written)
                    .append(' ');
        }
        return result.toString();
    }

    private static String asVariable(Token literal, Map<String, Object> variables) {
        Bytecode injection = reference("g.inject(" + literal.getText() + ")", Map.of());
        String name = "literal" + variables.size();
        variables.put(name, injection.getStepInstructions().get(0).getArguments()[0]);
        return name;
    }

    private static String another(Token literal) {
        String text = literal.getText();
        return literal.getType() == NonEmptyStringLiteral && !text.matches(".\\d{4}.*")
                ? text.charAt(0) + "z" + text.substring(1)
                : text.replace('2', '3').replace('1', '2');
    }
}
