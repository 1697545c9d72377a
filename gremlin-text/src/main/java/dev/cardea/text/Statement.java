package dev.cardea.text;

import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.COLON;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.DOT;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_WITHOUTSTRATEGIES;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_WITHSTRATEGIES;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LPAREN;

import com.google.common.primitives.ImmutableIntArray;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** One statement, with all that follows from its text alone. Any threads may use it at once. */
final class Statement {
    private final @Nullable String target;
    private final List<Token> tokens;
    private final Token end;
    private final ImmutableIntArray names;

    /** What each name says, and the value of each {@linkplain Literals#simple simple literal}. */
    private final @Nullable Object[] contents;

    /** What it was last run with, which serves again unless a variable holds another kind of value. */
    volatile @Nullable Template lastTemplate;

    /**
     * @param target the variable that it assigns, if any
     * @param tokens its expression
     * @param end the token that follows it
     */
    Statement(@Nullable String target, List<Token> tokens, Token end) {
        this.target = target;
        this.tokens = tokens;
        this.end = end;
        contents = new Object[tokens.size()];
        ImmutableIntArray.Builder found = ImmutableIntArray.builder();
        int depth = 0;
        int depthOfStrategies = -1;
        for (int at = 0; at < tokens.size(); at++) {
            int type = type(at);
            depth += Script.depthChange(type);
            if (type == LPAREN && (type(at - 1) == K_WITHSTRATEGIES || type(at - 1) == K_WITHOUTSTRATEGIES)) {
                depthOfStrategies = depth;
            } else if (depth < depthOfStrategies) {
                depthOfStrategies = -1;
            }
            if (Binding.isLiteral(type)) {
                contents[at] = Literals.simple(type, text(at));
            } else if (depth != depthOfStrategies && standsAlone(at)) {
                contents[at] = text(at);
                found.add(at);
            }
        }
        names = found.build();
    }

    /** Whether a word is neither a call, nor a key, nor part of a dotted name. Two dots make a range. */
    private boolean standsAlone(int at) {
        int next = type(at + 1);
        return next != LPAREN
                && next != COLON
                && Script.isWord(token(at))
                && (next != DOT || type(at + 2) == DOT)
                && (type(at - 1) != DOT || type(at - 2) == DOT);
    }

    @Nullable
    String target() {
        return target;
    }

    /** The positions of the words that may be variables. */
    ImmutableIntArray names() {
        return names;
    }

    int size() {
        return tokens.size();
    }

    Token token(int at) {
        return at < tokens.size() ? tokens.get(at) : end;
    }

    /** A token's type, or that of the end for a position on either side of the statement. */
    int type(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).getType() : Token.EOF;
    }

    String text(int at) {
        return token(at).getText();
    }

    /** The word at one of the {@link #names()}, or the value of a simple literal; otherwise null. */
    @Nullable
    Object content(int at) {
        return contents[at];
    }
}
