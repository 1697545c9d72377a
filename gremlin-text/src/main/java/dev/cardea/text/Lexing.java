package dev.cardea.text;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.LexerNoViableAltException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;

/** TinkerPop's lexer, with a token for the one character that it lacks. */
final class Lexing extends GremlinLexer {
    /** The type of {@code =}. */
    static final int ASSIGN = VOCABULARY.getMaxTokenType() + 1;

    private final List<Token> tokens = new ArrayList<>();
    private boolean endedInsideToken;

    Lexing(String text) {
        super(CharStreams.fromString(text));
    }

    /** All the tokens, of which the last marks the end. */
    List<Token> tokens() {
        Limit.CHARACTERS.check(_input.size());
        Token token;
        do {
            token = nextToken();
            tokens.add(token);
            Limit.TOKENS.check(tokens.size() - 1);
        } while (token.getType() != Token.EOF);
        return tokens;
    }

    /** Whether {@link #tokens} failed only for want of more text, as in an open string. */
    boolean endedInsideToken() {
        return endedInsideToken;
    }

    @Override
    public void notifyListeners(LexerNoViableAltException e) {
        String found = _input.getText(Interval.of(_tokenStartCharIndex, _input.index()));
        if (found.equals("=")) {
            tokens.add(_factory.create(
                    _tokenFactorySourcePair,
                    ASSIGN,
                    found,
                    Token.DEFAULT_CHANNEL,
                    _tokenStartCharIndex,
                    _tokenStartCharIndex,
                    _tokenStartLine,
                    _tokenStartCharPositionInLine));
            Limit.TOKENS.check(tokens.size());
            return;
        }
        boolean string = found.startsWith("'") || found.startsWith("\"");
        endedInsideToken = string && _input.LA(1) == Token.EOF;
        String problem = endedInsideToken ? "unclosed string " : string ? "bad escape in the string " : "unexpected ";
        throw new GremlinSyntaxException(
                _tokenStartLine, _tokenStartCharPositionInLine + 1, problem + GremlinSyntaxException.shown(found));
    }
}
