package dev.cardea.text;

import static java.util.Objects.requireNonNull;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.DOT;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.Identifier;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_TOSTRING;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.K_TX;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.TRAVERSAL_ROOT;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.TerminalNodeImpl;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.GenericLiteralContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.QueryContext;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Runs TinkerPop's parser over a statement's stand-ins. */
final class Parsing {
    /** The parser learns from each new shape and never forgets, so past this many states it starts afresh. */
    private static final int MAX_LEARNED_STATES = 20_000;

    private static volatile Learned learned = Learned.nothing();

    private record Learned(DFA[] decisions, PredictionContextCache contexts) {
        static Learned nothing() {
            DFA[] decisions = new DFA[GremlinParser._ATN.getNumberOfDecisions()];
            Arrays.setAll(decisions, at -> new DFA(GremlinParser._ATN.getDecisionState(at), at));
            return new Learned(decisions, new PredictionContextCache());
        }

        int states() {
            return Arrays.stream(decisions)
                    .mapToInt(decision -> decision.states.size())
                    .sum();
        }
    }

    /** The parser's first wrong token, by its position in the statement. */
    private static final class Rejection extends Exception {
        private static final long serialVersionUID = 1L;

        final int at;

        Rejection(Token token) {
            super(null, null, false, false);
            at = ((StandIn) token).origin();
        }
    }

    private Parsing() {}

    /**
     * The statement's tree. Where the parser rejects a variable that has no value yet, or the token after it, each kind
     * of value is tried there in turn.
     */
    static ParserRuleContext parse(Binding binding) {
        Statement statement = binding.statement();
        int[] guesses = new int[statement.size()];
        int furthest = 0;
        while (true) {
            try {
                return parse(StandIns.of(binding, at -> ValueKind.GUESSES.get(guesses[at])));
            } catch (Rejection rejection) {
                furthest = Math.max(furthest, rejection.at);
                int suspect = suspect(binding, rejection.at);
                if (binding.kind(suspect) != ValueKind.UNKNOWN || ++guesses[suspect] == ValueKind.GUESSES.size()) {
                    // Inside brackets the parser gives up at the dot before a step that it does not know.
                    boolean unknownStep = statement.type(furthest) == DOT && statement.type(furthest + 1) == Identifier;
                    throw binding.unexpected(unknownStep ? furthest + 1 : furthest);
                }
                // Learning once for all like places spares a long statement one parse for each.
                for (int later = suspect + 1; later < guesses.length; later++) {
                    if (binding.kind(later) == ValueKind.UNKNOWN && alike(statement, suspect, later)) {
                        guesses[later] = guesses[suspect];
                    }
                }
            }
        }
    }

    /** Whether two places have the same tokens around them, as far back as the name of a call with two arguments. */
    private static boolean alike(Statement statement, int first, int second) {
        return IntStream.rangeClosed(-4, 1)
                .allMatch(offset -> statement.type(first + offset) == statement.type(second + offset));
    }

    /** The rejected token, or the one before it, or the start of the range that it ends. */
    private static int suspect(Binding binding, int rejected) {
        boolean endsRange = binding.statement().type(rejected - 1) == DOT
                && binding.kind(Math.max(0, rejected - 3)) == ValueKind.UNKNOWN;
        return binding.kind(rejected) == ValueKind.UNKNOWN ? rejected : Math.max(0, rejected - (endsRange ? 3 : 1));
    }

    private static ParserRuleContext parse(List<StandIn> tokens) throws Rejection {
        try {
            return parse(tokens, PredictionMode.SLL);
        } catch (Rejection quickVerdict) {
            // The quick mode may reject what is right, though never accept what is wrong.
            return parse(tokens, PredictionMode.LL);
        }
    }

    private static ParserRuleContext parse(List<StandIn> tokens, PredictionMode mode) throws Rejection {
        Learned shared = learned;
        GremlinParser parser = new GremlinParser(new InterruptibleTokens(tokens));
        parser.setInterpreter(
                new ParserATNSimulator(parser, GremlinParser._ATN, shared.decisions(), shared.contexts()));
        parser.getInterpreter().setPredictionMode(mode);
        parser.removeErrorListeners();
        parser.setErrorHandler(new Bail());
        try {
            ParserRuleContext tree = statement(parser, tokens);
            if (parser.getCurrentToken().getType() != Token.EOF) {
                throw new Rejection(parser.getCurrentToken());
            }
            return tree;
        } catch (ParseCancellationException e) {
            throw new Rejection(((RecognitionException) requireNonNull(e.getCause())).getOffendingToken());
        } finally {
            if (shared.states() > MAX_LEARNED_STATES) {
                learned = Learned.nothing();
            }
        }
    }

    private static ParserRuleContext statement(GremlinParser parser, List<StandIn> tokens) throws Rejection {
        if (tokens.get(0).getType() != TRAVERSAL_ROOT) {
            GenericLiteralContext literal = parser.genericLiteral();
            if (literal.nestedTraversal() != null) {
                throw new Rejection(tokens.get(0));
            }
            return literal;
        }
        if (calls(tokens, K_TX) || calls(tokens, K_TOSTRING)) {
            return parser.query();
        }
        // The rule for a query reads the whole statement ahead just to see whether a terminal step ends it.
        QueryContext query = new QueryContext(null, -1);
        query.addChild(parser.rootTraversal());
        if (parser.getCurrentToken().getType() == DOT) {
            query.addChild(new TerminalNodeImpl(parser.getCurrentToken()));
            parser.getInputStream().consume();
            query.addChild(parser.traversalTerminalMethod());
        }
        return query;
    }

    private static boolean calls(List<StandIn> tokens, int method) {
        return IntStream.range(1, tokens.size())
                .anyMatch(at ->
                        tokens.get(at).getType() == method && tokens.get(at - 1).getType() == DOT);
    }

    /** Stops at the first error, without composing ANTLR's message, which quotes the whole statement. */
    private static final class Bail extends BailErrorStrategy {
        @Override
        public void reportError(Parser parser, RecognitionException e) {}
    }

    private static final class InterruptibleTokens extends CommonTokenStream {
        InterruptibleTokens(List<StandIn> tokens) {
            super(new ListTokenSource(tokens));
        }

        @Override
        public void consume() {
            if (Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            super.consume();
        }
    }
}
