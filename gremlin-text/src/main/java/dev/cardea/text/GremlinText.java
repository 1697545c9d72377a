package dev.cardea.text;

import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_IO;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LPAREN;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.cardea.CardeaException;
import dev.cardea.LimitException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/** Runs Gremlin given as text. Any number of threads may call it, each with variables of its own. */
public final class GremlinText {
    /** With its template, a character takes some 150 bytes. */
    private static final int MAX_CACHED_CHARACTERS = 100_000;

    private static final Cache<String, List<Statement>> BY_TEXT = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CACHED_CHARACTERS)
            .weigher((String text, List<Statement> statements) -> text.length())
            .build();

    private GremlinText() {}

    /**
     * Checks every statement, then runs each in turn. The last one's traversal runs as its results are read.
     *
     * @param variables what the text may refer to; assignments are stored here
     * @return the last statement's results, which the caller closes; a collection gives one result for each member
     * @throws GremlinSyntaxException before anything has run, unless the fault is the type of a value that an earlier
     *     statement assigned
     * @throws LimitException if the text is too long or nests too deeply
     */
    public static CloseableIterator<Object> evaluate(
            String text, GraphTraversalSource g, Map<String, Object> variables) {
        return run(statements(text, variables), g, variables);
    }

    /** As {@link #evaluate}, but for text from those who may not reach the file system: {@code io()} is refused. */
    public static CloseableIterator<Object> evaluateWithoutIo(
            String text, GraphTraversalSource g, Map<String, Object> variables) {
        List<Statement> statements = statements(text, variables);
        for (Statement statement : statements) {
            for (int at = 0; at < statement.size(); at++) {
                if (statement.type(at) == K_IO && statement.type(at + 1) == LPAREN) {
                    throw new CardeaException(
                            "io() is not allowed here, because it reads and writes the server's files");
                }
            }
        }
        return run(statements, g, variables);
    }

    /** False if more lines could finish the text: it has an open bracket or string, or ends in a dot or {@code =}. */
    public static boolean isComplete(String text) {
        return Script.isComplete(text);
    }

    /** Text that is given variables is likely to come again as it is. Other text differs in its literals. */
    private static List<Statement> statements(String text, Map<String, Object> variables) {
        List<Statement> statements = BY_TEXT.getIfPresent(text);
        if (statements == null) {
            statements = Script.statements(text);
            if (!variables.isEmpty() && text.length() <= MAX_CACHED_CHARACTERS / 20) {
                BY_TEXT.put(text, statements);
            }
        }
        return statements;
    }

    private static CloseableIterator<Object> run(
            List<Statement> statements, GraphTraversalSource g, Map<String, Object> variables) {
        if (statements.size() > 1) {
            check(statements, variables);
        }
        return Results.withinStack(() -> {
            Object result = List.of();
            for (Statement statement : statements) {
                if (result instanceof Traversal<?, ?> earlier) {
                    earlier.iterate();
                }
                Binding binding = new Binding(statement, variables, Set.of());
                result = Template.of(binding).run(binding, g);
                if (statement.target() != null) {
                    result = Results.toValue(result);
                    variables.put(statement.target(), result);
                }
            }
            return Results.of(result);
        });
    }

    private static void check(List<Statement> statements, Map<String, Object> variables) {
        Set<String> assigned = new HashSet<>();
        for (Statement statement : statements) {
            Results.withinStack(() -> Template.of(new Binding(statement, variables, assigned)));
            if (statement.target() != null) {
                assigned.add(statement.target());
            }
        }
    }
}
