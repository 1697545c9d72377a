package dev.cardea.text;

import static java.util.Objects.requireNonNull;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.EmptyStringLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.FloatingPointLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.Identifier;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.IntegerLiteral;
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

    private final Statement statement;

    /** By position; null where there is no variable. */
    private final @Nullable ValueKind[] kinds;

    private final @Nullable Object[] values;

    /** Looks up the statement's variables, except for the {@code pending} ones, which have no value yet. */
    Binding(Statement statement, Map<String, Object> variables, Set<String> pending) {
        this.statement = statement;
        kinds = new ValueKind[statement.size()];
        values = new Object[statement.size()];
        for (int i = 0; i < statement.names().length(); i++) {
            lookUp(statement.names().get(i), variables, pending);
        }
    }

    /** The types whose text is no part of a shape. */
    static boolean isLiteral(int type) {
        return type == NonEmptyStringLiteral
                || type == EmptyStringLiteral
                || type == IntegerLiteral
                || type == FloatingPointLiteral;
    }

    /** A variable may have the name of one of the grammar's words, such as {@code id} or {@code count}, and hides it. */
    private void lookUp(int at, Map<String, Object> variables, Set<String> pending) {
        String name = (String) requireNonNull(statement.content(at));
        Object value = variables.get(name);
        if (pending.contains(name)) {
            kinds[at] = ValueKind.UNKNOWN;
        } else if (value != null || variables.containsKey(name)) {
            kinds[at] = ValueKind.of(value);
            values[at] = value;
        } else if (statement.type(at) == Identifier) {
            throw GremlinSyntaxException.at(
                    statement.token(at), "there is no variable called " + GremlinSyntaxException.shown(name));
        }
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
        StringBuilder key = new StringBuilder(2 * statement.size());
        for (int at = 0; at < statement.size(); at++) {
            int type = statement.type(at);
            key.append((char) (kinds[at] == null ? type : VARIABLE));
            if (kinds[at] != null) {
                key.append(kinds[at]).append(' ');
            } else if (!isLiteral(type) && GremlinLexer.VOCABULARY.getLiteralName(type) == null) {
                key.append(statement.text(at)).append(' ');
            }
        }
        return key.toString();
    }

    /** What the shape adds to the statement's text. The array is not to be changed. */
    @Nullable
    ValueKind[] kinds() {
        return kinds;
    }

    /** The kind of the variable at a position, or null if the token there is none. */
    @Nullable
    ValueKind kind(int at) {
        return at < kinds.length ? kinds[at] : null;
    }

    @Nullable
    Object value(int at) {
        return values[at];
    }

    /** The value of the variable or {@linkplain Literals#simple simple literal} at a position; null for another literal. */
    @Nullable
    Object plainValue(int at) {
        return kinds[at] == null ? statement.content(at) : values[at];
    }

    /** The literal at a position, or the variable there written as one. */
    String literal(int at) {
        ValueKind kind = kinds[at];
        if (kind == null) {
            return statement.text(at);
        }
        return switch (kind) {
            // The visitor drops the first and last characters and undoes escapes; quotes in between are just text.
            case STRING -> "'" + String.valueOf(values[at]).replace("\\", "\\\\") + "'";
            case DATE ->
                "'" + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format((OffsetDateTime) requireNonNull(values[at])) + "'";
            default -> String.valueOf(values[at]);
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
