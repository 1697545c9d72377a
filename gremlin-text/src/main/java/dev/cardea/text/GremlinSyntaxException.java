package dev.cardea.text;

import com.google.common.base.Ascii;
import dev.cardea.CardeaException;
import org.antlr.v4.runtime.Token;

/** The text is not Gremlin. The message gives the line, the column and what was found there. */
public final class GremlinSyntaxException extends CardeaException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_SHOWN_CHARS = 40;

    private final int line;
    private final int column;

    GremlinSyntaxException(int line, int column, String problem) {
        super("Syntax error at line " + line + ", column " + column + ": " + problem);
        this.line = line;
        this.column = column;
    }

    static GremlinSyntaxException at(Token token, String problem) {
        return new GremlinSyntaxException(token.getLine(), token.getCharPositionInLine() + 1, problem);
    }

    static GremlinSyntaxException unexpected(Token token) {
        return at(
                token,
                token.getType() == Token.EOF ? "the text ends too soon" : "unexpected " + shown(token.getText()));
    }

    /** A piece of the user's text, short and on one line. */
    static String shown(String text) {
        String piece = Ascii.truncate(text, MAX_SHOWN_CHARS, "...").replaceAll("[\\p{Cc}\\v]", " ");
        return piece.startsWith("'") || piece.startsWith("\"") ? piece : "'" + piece + "'";
    }

    /** The line, from 1. */
    public int line() {
        return line;
    }

    /** The column, from 1. */
    public int column() {
        return column;
    }
}
