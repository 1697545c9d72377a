package dev.cardea.text;

import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.DOT;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.Identifier;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_CONSTANT;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_EQ;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_FROM;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_TO;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LBRACK;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LPAREN;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RBRACK;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RPAREN;

import dev.cardea.attribute.CardeaP;
import dev.cardea.text.StandIn.Meaning;
import dev.cardea.text.StandIn.Plain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.antlr.v4.runtime.Token;

/**
 * Rewrites a statement into tokens that the grammar knows: a variable becomes a literal of its kind, {@code
 * textContains(x)} becomes {@code eq(x)}, and {@code Geoshape.point(a, b)} becomes {@code [a, b]}.
 */
final class StandIns {
    private final Binding binding;
    private final Statement statement;
    private final List<StandIn> tokens = new ArrayList<>();
    /** For each open bracket, whether it opened a shape's arguments. */
    private final Deque<Boolean> open = new ArrayDeque<>();

    private StandIns(Binding binding) {
        this.binding = binding;
        this.statement = binding.statement();
    }

    /** The tokens, with a kind chosen by {@code guess} for each position whose variable has no value yet. */
    static List<StandIn> of(Binding binding, IntFunction<ValueKind> guess) {
        StandIns standIns = new StandIns(binding);
        int at = 0;
        while (at < binding.statement().size()) {
            ValueKind kind = binding.kind(at);
            at = kind == null
                    ? standIns.addOther(at)
                    : standIns.addVariable(at, kind == ValueKind.UNKNOWN ? guess.apply(at) : kind);
        }
        standIns.add(Token.EOF, at, Plain.ITSELF);
        return standIns.tokens;
    }

    private int addVariable(int at, ValueKind kind) {
        // The grammar's from() and to() take a label or a traversal, where Java's also take a vertex.
        boolean endOfEdge = kind != ValueKind.STRING
                && statement.type(at - 1) == LPAREN
                && (statement.type(at - 2) == K_FROM || statement.type(at - 2) == K_TO);
        if (endOfEdge) {
            add(K_CONSTANT, at, Plain.ITSELF);
            add(LPAREN, at, Plain.ITSELF);
        }
        kind.standIn().forEach(type -> add(type, at, Plain.VARIABLE));
        if (endOfEdge) {
            add(RPAREN, at, Plain.ITSELF);
        }
        return at + 1;
    }

    /** Adds what starts at a position, and returns the position after it. */
    private int addOther(int at) {
        int type = statement.type(at);
        if (type == Identifier && statement.type(at - 1) != DOT) {
            int name = statement.type(at + 1) == DOT ? at + 2 : at;
            if (statement.type(name) == Identifier && statement.type(name + 1) == LPAREN) {
                String owner = name == at ? "" : statement.text(at);
                CardeaP.Kind test = CardeaP.KINDS.get(statement.text(name));
                ShapeFactory factory = ShapeFactory.BY_NAME.get(statement.text(name));
                if (test != null
                        && (owner.isEmpty() || owner.equals(test.getClass().getSimpleName()))) {
                    add(K_EQ, name, new StandIn.Test(test));
                    return name + 1;
                }
                if (factory != null && (owner.isEmpty() || owner.equals("Geoshape"))) {
                    add(LBRACK, name, new StandIn.Shape(factory));
                    open.push(true);
                    return name + 2;
                }
                if (Set.of("Text", "Geo", "Geoshape").contains(owner)) {
                    throw binding.unexpected(name);
                }
            }
        }
        return copy(at);
    }

    private int copy(int at) {
        int type = statement.type(at);
        int change = Script.depthChange(type);
        if (change > 0) {
            open.push(false);
        }
        boolean closesShape = change < 0 && !open.isEmpty() && open.pop();
        if (type == Lexing.ASSIGN || (closesShape && type != RPAREN)) {
            throw binding.unexpected(at);
        }
        tokens.add(
                Binding.isLiteral(type)
                        ? new StandIn(type, "", at, Plain.LITERAL)
                        : new StandIn(closesShape ? RBRACK : type, statement.text(at), at, Plain.ITSELF));
        return at + 1;
    }

    private void add(int type, int origin, Meaning meaning) {
        tokens.add(new StandIn(type, "", origin, meaning));
    }
}
