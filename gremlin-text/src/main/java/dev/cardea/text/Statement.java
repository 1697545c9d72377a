package dev.cardea.text;

import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * One statement.
 *
 * @param target the variable that it assigns, if any
 * @param tokens its expression
 * @param end the token that follows it
 */
record Statement(@Nullable String target, List<Token> tokens, Token end) {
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
}
