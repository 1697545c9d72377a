package dev.cardea.text;

import static java.util.Objects.requireNonNull;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.COLON;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.DOT;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.EmptyStringLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.FloatingPointLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.Identifier;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.IntegerLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_WITHOUTSTRATEGIES;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_WITHSTRATEGIES;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LPAREN;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.NonEmptyStringLiteral;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its variables looked up. Its {@link #shape} holds all that parsing depends on, and the rest is found
 * here, by token position, while a template is walked.
 */
final class Binding {
    /** TinkerPop's visitors ask a tree for its text and pass nothing along, so a shared tree finds its values here. */
    private static final ThreadLocal<@Nullable Binding> CURRENT = new ThreadLocal<>();

    /** Marks a variable in a shape; no token has this type. */
    private static final int VARIABLE = 0;

    private record Variable(ValueKind kind, @Nullable Object value) {}

    private final Statement statement;
    private final @Nullable Variable[] variables;
    private final String shape;

    /** Looks up the statement's variables, except for the {@code pending} ones, which have no value yet. */
    Binding(Statement statement, Map<String, Object> values, Set<String> pending) {
        this.statement = statement;
        this.variables = new Variable[statement.size()];
        StringBuilder key = new StringBuilder(2 * statement.size());
        int depth = 0;
        int depthOfStrategies = -1;
        for (int at = 0; at < statement.size(); at++) {
            int type = statement.type(at);
            depth += Script.depthChange(type);
            if (type == LPAREN
                    && (statement.type(at - 1) == K_WITHSTRATEGIES || statement.type(at - 1) == K_WITHOUTSTRATEGIES)) {
                depthOfStrategies = depth;
            } else if (depth < depthOfStrategies) {
                depthOfStrategies = -1;
            }
            Variable variable = depth != depthOfStrategies && standsAlone(at) ? lookUp(at, values, pending) : null;
            variables[at] = variable;
            key.append((char) (variable == null ? type : VARIABLE));
            if (variable != null) {
                key.append(variable.kind()).append(' ');
            } else if (!isLiteral(type) && GremlinLexer.VOCABULARY.getLiteralName(type) == null) {
                key.append(statement.text(at)).append(' ');
            }
        }
        this.shape = key.toString();
    }

    /** The types whose text is no part of a shape. */
    static boolean isLiteral(int type) {
        return type == NonEmptyStringLiteral
                || type == EmptyStringLiteral
                || type == IntegerLiteral
                || type == FloatingPointLiteral;
    }

    /** Whether a word is neither a call, nor a key, nor part of a dotted name. Two dots make a range. */
    private boolean standsAlone(int at) {
        int next = statement.type(at + 1);
        return next != LPAREN
                && next != COLON
                && Script.isWord(statement.token(at))
                && (next != DOT || statement.type(at + 2) == DOT)
                && (statement.type(at - 1) != DOT || statement.type(at - 2) == DOT);
    }

    /** A variable may have the name of one of the grammar's words, such as {@code id} or {@code count}, and hides it. */
    private @Nullable Variable lookUp(int at, Map<String, Object> values, Set<String> pending) {
        String name = statement.text(at);
        if (pending.contains(name)) {
            return new Variable(ValueKind.UNKNOWN, null);
        }
        Object value = values.get(name);
        if (value != null || values.containsKey(name)) {
            return new Variable(ValueKind.of(value), value);
        }
        if (statement.type(at) == Identifier) {
            throw GremlinSyntaxException.at(
                    statement.token(at), "there is no variable called " + GremlinSyntaxException.shown(name));
        }
        return null;
    }

    static Binding current() {
        return requireNonNull(CURRENT.get());
    }

    @Nullable
    Object asCurrent(Supplier<@Nullable Object> work) {
        Binding outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    Statement statement() {
        return statement;
    }

    String shape() {
        return shape;
    }

    /** The kind of the variable at a position, or null if the token there is none. */
    @Nullable
    ValueKind kind(int at) {
        Variable variable = at < variables.length ? variables[at] : null;
        return variable == null ? null : variable.kind();
    }

    @Nullable
    Object value(int at) {
        return requireNonNull(variables[at]).value();
    }

    /** The literal at a position, or the variable there written as one. */
    String literal(int at) {
        Variable variable = variables[at];
        if (variable == null) {
            return statement.text(at);
        }
        return switch (variable.kind()) {
            // The visitor drops the first and last characters and undoes escapes; quotes in between are just text.
            case STRING -> "'" + String.valueOf(variable.value()).replace("\\", "\\\\") + "'";
            case DATE ->
                "'" + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format((OffsetDateTime) requireNonNull(variable.value()))
                        + "'";
            default -> String.valueOf(variable.value());
        };
    }

    /** The error for a token that the grammar does not take where it stands. */
    GremlinSyntaxException unexpected(int at) {
        ValueKind kind = kind(at);
        if (kind == null || kind == ValueKind.UNKNOWN) {
            return GremlinSyntaxException.unexpected(statement.token(at));
        }
        Object value = value(at);
        String held = value == null
                ? "null"
                : value instanceof List
                        ? "a list"
                        : "a value of type " + value.getClass().getSimpleName();
        return GremlinSyntaxException.at(
                statement.token(at),
                GremlinSyntaxException.shown(statement.text(at)) + " holds " + held + ", which cannot stand here");
    }
}
