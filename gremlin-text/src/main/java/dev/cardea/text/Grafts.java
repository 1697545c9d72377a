package dev.cardea.text;

import static java.util.Objects.requireNonNull;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.LBRACK;

import dev.cardea.CardeaException;
import dev.cardea.attribute.CardeaP;
import dev.cardea.text.StandIn.Plain;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.IterativeParseTreeWalker;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.ParseTreeVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinBaseListener;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.ChainedTraversalContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.ConfigurationContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.GenericCollectionLiteralContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.GenericLiteralContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.GenericMapArgumentContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.GenericMapNullableArgumentContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.GenericRangeLiteralContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.MapKeyContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalPredicateContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.VariableContext;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/** Replaces nodes of a fresh tree, so that TinkerPop's visitors get from it what the stand-ins stand for. */
final class Grafts extends GremlinBaseListener {
    private final Binding binding;
    private final Statement statement;

    /** How many settings of strategies the walk is in. A strategy shows its traversals' steps as they were built. */
    private int settings;

    private Grafts(Binding binding) {
        this.binding = binding;
        this.statement = binding.statement();
    }

    static void apply(ParseTree tree, Binding binding) {
        new IterativeParseTreeWalker().walk(new Grafts(binding), tree);
    }

    @Override
    public void exitGenericLiteral(GenericLiteralContext literal) {
        StandIn first = (StandIn) literal.start;
        int at = first.origin();
        ParseTree child = literal.getChild(0);
        if (child instanceof GenericRangeLiteralContext range) {
            ParseTree from = range.getChild(0);
            ParseTree to = range.getChild(range.getChildCount() - 1);
            graft(literal, visitor -> Literals.range(from.accept(visitor), to.accept(visitor)));
        } else if (first.meaning() instanceof StandIn.Shape shape) {
            String complaint = shape.factory()
                    .complaint(
                            child instanceof GenericCollectionLiteralContext list
                                    ? list.genericLiteral().size()
                                    : -1);
            if (complaint != null) {
                throw GremlinSyntaxException.at(statement.token(at), complaint);
            }
            graft(literal, visitor -> shape.factory().create((List<?>) child.accept(visitor)));
        } else if (first.meaning() == Plain.VARIABLE) {
            graft(literal, visitor -> Binding.current().value(at));
        } else if (first.meaning() == Plain.LITERAL) {

            graft(literal, visitor -> {
                Object simple = Binding.current().plainValue(at);
                return simple != null ? simple : child.accept(visitor);
            });
        }
    }

    @Override
    public void exitTraversalPredicate(TraversalPredicateContext predicate) {
        if (predicate.getChildCount() == 1 && ((StandIn) predicate.start).meaning() instanceof StandIn.Test test) {
            ParseTree equality = predicate.getChild(0);
            graft(predicate, visitor -> CardeaP.of(test.kind(), ((P<?>) equality.accept(visitor)).getValue()));
        }
    }

    @Override
    public void exitGenericMapArgument(GenericMapArgumentContext argument) {
        graftMapVariable(argument);
    }

    @Override
    public void exitGenericMapNullableArgument(GenericMapNullableArgumentContext argument) {
        graftMapVariable(argument);
    }

    /** Here the visitors look at a node's class, so it has to be the grammar's own kind of variable. */
    private static void graftMapVariable(ParserRuleContext argument) {
        if (argument.start.getType() == LBRACK && ((StandIn) argument.start).meaning() == Plain.VARIABLE) {
            VariableContext variable = new VariableContext(argument, -1);
            variable.start = argument.start;
            argument.children = List.of(variable);
        }
    }

    @Override
    public void exitMapKey(MapKeyContext key) {
        for (ParserRuleContext part : key.getRuleContexts(ParserRuleContext.class)) {
            StandIn first = (StandIn) part.start;
            if (first.getType() == LBRACK && first.meaning() != Plain.ITSELF) {
                throw GremlinSyntaxException.at(
                        statement.token(first.origin()), "a shape, or a map in a variable, cannot be a key");
            }
        }
    }

    @Override
    public void enterConfiguration(ConfigurationContext setting) {
        settings++;
    }

    /** A setting's value is known only now, after escapes and variables. */
    @Override
    public void exitConfiguration(ConfigurationContext setting) {
        settings--;
        String key = setting.getChild(0).getText();
        GenericLiteralContext literal = requireNonNull(setting.genericArgument().genericLiteral());
        ParseTree given = literal.getChild(0);
        graft(literal, visitor -> {
            Object value = given.accept(visitor);
            String objection = StrategySettings.objection(key, value);
            if (objection != null) {
                throw new CardeaException(objection);
            }
            return value;
        });
    }

    /** The grammar nests a chain of steps to the left, and the visitor would recurse once for each step. */
    @Override
    public void exitChainedTraversal(ChainedTraversalContext chain) {
        if (chain.getParent() instanceof ChainedTraversalContext) {
            return;
        }
        Deque<Graft> steps = new ArrayDeque<>();
        for (ChainedTraversalContext link = chain; link != null; link = link.chainedTraversal()) {
            ParserRuleContext step = link.traversalMethod().getChild(ParserRuleContext.class, 0);
            PlainCall call = settings > 0 ? null : PlainCall.of(step, binding);
            steps.push(call == null ? step::accept : call::accept);
        }
        graft(chain, visitor -> {
            Object traversal = null;
            for (Graft step : steps) {
                traversal = step.valueFor(visitor);
            }
            return traversal;
        });
    }

    private static void graft(ParserRuleContext host, Graft graft) {
        host.children = List.of(new ParserRuleContext() {
            @Override
            @SuppressWarnings("unchecked") // Each graft yields what the visitor expects of the node that it replaces.
            public <T> @Nullable T accept(ParseTreeVisitor<? extends T> visitor) {
                return (T) graft.valueFor(visitor);
            }
        });
    }

    private interface Graft {
        @Nullable
        Object valueFor(ParseTreeVisitor<?> visitor);
    }
}
