package dev.cardea.text;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.cardea.CardeaException;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.tinkerpop.gremlin.language.grammar.GenericLiteralVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.QueryContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParserException;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;

/** A parsed statement with its literals and variables left open. It never changes, and any threads may run it at once. */
final class Template {
    /** A token takes some 300 bytes of tree. */
    private static final int MAX_CACHED_TOKENS = 60_000;

    private static final Cache<String, Template> BY_SHAPE = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CACHED_TOKENS)
            .weigher((String shape, Template template) -> shape.length())
            .build();

    private static final VariableResolver<@Nullable Object> VARIABLES =
            (name, node) -> Binding.current().value(((StandIn) node.start).origin());

    private final ParserRuleContext tree;

    /** Those of the variables that it was parsed for. */
    private final @Nullable ValueKind[] kinds;

    private Template(Binding binding) {
        tree = Parsing.parse(binding);
        Grafts.apply(tree, binding);
        kinds = binding.kinds();
    }

    static Template of(Binding binding) {
        Template template = binding.statement().lastTemplate;
        if (template == null || !Arrays.equals(template.kinds, binding.kinds())) {
            template = ofShape(binding);
            binding.statement().lastTemplate = template;
        }
        return template;
    }

    private static Template ofShape(Binding binding) {
        String shape = binding.shape();
        Template template = BY_SHAPE.getIfPresent(shape);
        if (template == null) {
            template = new Template(binding);
            BY_SHAPE.put(shape, template);
        }
        return template;
    }

    /** A traversal that has yet to run, or else what its terminal step or the literal gave. */
    @Nullable
    Object run(Binding binding, GraphTraversalSource g) {
        GremlinAntlrToJava visitor = new GremlinAntlrToJava(g, VARIABLES);
        Object outcome;
        try {
            outcome = binding.asCurrent(
                    () -> tree.accept(tree instanceof QueryContext ? visitor : new GenericLiteralVisitor(visitor)));
        } catch (NumberFormatException | DateTimeException | GremlinParserException e) {
            throw new CardeaException(
                    "Bad value in the statement at line "
                            + binding.statement().token(0).getLine() + ": " + e.getMessage(),
                    e);
        }
        // A transaction's command has no result, and iterate() returns the traversal that it has used up.
        boolean nothing = tree instanceof QueryContext query
                && (query.transactionPart() != null
                        || (outcome instanceof Traversal && query.traversalTerminalMethod() != null));
        return nothing ? List.of() : outcome;
    }
}
