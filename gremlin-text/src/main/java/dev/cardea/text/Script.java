package dev.cardea.text;

import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.DOT;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.FloatingPointLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.Identifier;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.IntegerLiteral;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_FALSE;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_INFINITY;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_NAN;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_NULL;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_TRUE;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LBRACE;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LBRACK;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LPAREN;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RBRACE;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RBRACK;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RPAREN;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.SEMI;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.TRAVERSAL_ROOT;

import dev.cardea.LimitException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Cuts text into statements, and refuses what passes a {@link Limit}. */
final class Script {
    private Script() {}

    static List<Statement> statements(String text) {
        List<Token> tokens = new Lexing(text).tokens();
        List<Statement> statements = new ArrayList<>();
        int start = 0;
        int depth = 0;
        int calls = 0;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            int type = token.getType();
            boolean separator = type == SEMI || type == Token.EOF;
            if (separator || (depth == 0 && at > start && startsStatement(tokens.get(at - 1), token))) {
                if (at > start) {
                    statements.add(statement(tokens.subList(start, at), token));
                }
                start = separator ? at + 1 : at;
                depth = 0;
                calls = 0;
            }
            depth += depthChange(type);
            Limit.NESTING.check(depth);
            if (type == LPAREN && at >= 2 && tokens.get(at - 2).getType() == DOT) {
                Limit.CALLS.check(++calls);
            } else if (type == IntegerLiteral || type == FloatingPointLiteral) {
                Limit.DIGITS.check(token.getStopIndex() - token.getStartIndex() + 1L);
            }
        }
        return statements;
    }

    static boolean isComplete(String text) {
        Lexing lexing = new Lexing(text);
        try {
            List<Token> tokens = lexing.tokens();
            int depth = 0;
            for (int at = 0; at < tokens.size() && depth >= 0; at++) {
                depth += depthChange(tokens.get(at).getType());
            }
            return depth < 0 || (depth == 0 && (tokens.size() == 1 || !wantsMore(tokens.get(tokens.size() - 2))));
        } catch (GremlinSyntaxException | LimitException e) {
            // No further line can mend it, and evaluating it gives the message.
            return !lexing.endedInsideToken();
        }
    }

    static int depthChange(int type) {
        return switch (type) {
            case LPAREN, LBRACK, LBRACE -> 1;
            case RPAREN, RBRACK, RBRACE -> -1;
            default -> 0;
        };
    }

    /** Whether a token is a name or one of the grammar's words, other than those that are values or roots. */
    static boolean isWord(Token token) {
        return switch (token.getType()) {
            case Identifier -> true;
            case K_TRUE, K_FALSE, K_NULL, K_NAN, K_INFINITY -> false;
            // The grammar lists its keywords first.
            default -> token.getType() > 0 && token.getType() < IntegerLiteral;
        };
    }

    private static boolean startsStatement(Token previous, Token token) {
        int type = token.getType();
        return !wantsMore(previous)
                && type != DOT
                && type != LPAREN
                && type != Lexing.ASSIGN
                && (type == TRAVERSAL_ROOT || token.getLine() > previous.getLine());
    }

    private static boolean wantsMore(Token token) {
        return token.getType() == DOT || token.getType() == Lexing.ASSIGN;
    }

    private static Statement statement(List<Token> tokens, Token end) {
        Limit.STATEMENT_TOKENS.check(tokens.size());
        if (tokens.size() < 2 || tokens.get(1).getType() != Lexing.ASSIGN) {
            return new Statement(null, tokens, end);
        }
        Token target = tokens.get(0);
        if (!isWord(target)) {
            throw GremlinSyntaxException.at(
                    target, "cannot assign to " + GremlinSyntaxException.shown(target.getText()));
        }
        return new Statement(target.getText(), tokens.subList(2, tokens.size()), end);
    }
}
