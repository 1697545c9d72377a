package dev.cardea.text;

import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.COLON;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.FloatingPointLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.IntegerLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_DATETIME;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_NULL;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_TRUE;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_UUID;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LBRACK;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LPAREN;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.NonEmptyStringLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RBRACK;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RPAREN;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableIntArray;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the grammar needs to know of a variable's value, with the tokens of a literal of that kind. */
enum ValueKind {
    STRING(NonEmptyStringLiteral),
    INTEGER(IntegerLiteral),
    BOOLEAN(K_TRUE),
    MAP(LBRACK, COLON, RBRACK),
    DATE(K_DATETIME, LPAREN, NonEmptyStringLiteral, RPAREN),
    FLOAT(FloatingPointLiteral),
    NULL(K_NULL),
    /** Anything else. A UUID may stand exactly where any value may. */
    OTHER(K_UUID, LPAREN, RPAREN),
    /** An earlier statement will assign it, so it may turn out to be of any kind. */
    UNKNOWN;

    /** Wherever some literal may stand, one of these may. */
    static final ImmutableList<ValueKind> GUESSES = ImmutableList.of(STRING, INTEGER, BOOLEAN, MAP, DATE);

    private final ImmutableIntArray standIn;

    ValueKind(int... standIn) {
        this.standIn = ImmutableIntArray.copyOf(standIn);
    }

    static ValueKind of(@Nullable Object value) {
        if (value instanceof String) {
            return STRING;
        }
        if (value instanceof Number) {
            return value instanceof Double || value instanceof Float || value instanceof BigDecimal ? FLOAT : INTEGER;
        }
        if (value instanceof Boolean) {
            return BOOLEAN;
        }
        if (value instanceof Map) {
            return MAP;
        }
        return value instanceof OffsetDateTime ? DATE : value == null ? NULL : OTHER;
    }

    ImmutableIntArray standIn() {
        return standIn;
    }
}
