package dev.cardea.text;

import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.COMMA;
import static org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer.RPAREN;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.ImmutableIntArray;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTreeVisitor;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_bothContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_bothEContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_elementMapContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_hasLabel_String_StringContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_has_String_ObjectContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_has_String_String_ObjectContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_inContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_inEContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_outContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_outEContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_propertiesContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_valueMap_StringContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalMethod_valuesContext;
import org.apache.tinkerpop.gremlin.language.grammar.TraversalMethodVisitor;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.jspecify.annotations.Nullable;

/**
 * A step that names labels or keys, each of whose arguments is one literal or variable. It is added without TinkerPop's
 * visitor, which unescapes every name anew, and makes of each hop a placeholder that has to be replaced again.
 *
 * @param arguments their positions in the statement
 */
record PlainCall(
        ParserRuleContext node, BiConsumer<GraphTraversal<?, ?>, Object[]> method, ImmutableIntArray arguments) {
    /** The visitor gives no other way to the traversal that it builds. */
    private static final Field TRAVERSAL =
            FieldUtils.getDeclaredField(TraversalMethodVisitor.class, "graphTraversal", true);

    @SuppressWarnings("ReturnValueIgnored") // Each returns the traversal that it has changed.
    private static final ImmutableMap<Class<?>, BiConsumer<GraphTraversal<?, ?>, Object[]>> METHODS =
            ImmutableMap.<Class<?>, BiConsumer<GraphTraversal<?, ?>, Object[]>>builder()
                    .put(TraversalMethod_outContext.class, (t, a) -> t.out(names(a, 0)))
                    .put(TraversalMethod_inContext.class, (t, a) -> t.in(names(a, 0)))
                    .put(TraversalMethod_bothContext.class, (t, a) -> t.both(names(a, 0)))
                    .put(TraversalMethod_outEContext.class, (t, a) -> t.outE(names(a, 0)))
                    .put(TraversalMethod_inEContext.class, (t, a) -> t.inE(names(a, 0)))
                    .put(TraversalMethod_bothEContext.class, (t, a) -> t.bothE(names(a, 0)))
                    .put(TraversalMethod_valuesContext.class, (t, a) -> t.values(names(a, 0)))
                    .put(TraversalMethod_propertiesContext.class, (t, a) -> t.properties(names(a, 0)))
                    .put(TraversalMethod_valueMap_StringContext.class, (t, a) -> t.valueMap(names(a, 0)))
                    .put(TraversalMethod_elementMapContext.class, (t, a) -> t.elementMap(names(a, 0)))
                    .put(
                            TraversalMethod_hasLabel_String_StringContext.class,
                            (t, a) -> t.hasLabel((String) a[0], names(a, 1)))
                    .put(TraversalMethod_has_String_ObjectContext.class, (t, a) -> t.has((String) a[0], a[1]))
                    .put(
                            TraversalMethod_has_String_String_ObjectContext.class,
                            (t, a) -> t.has((String) a[0], (String) a[1], a[2]))
                    .buildOrThrow();

    /** Null if the step is of any other kind. */
    static @Nullable PlainCall of(ParserRuleContext step, Binding binding) {
        BiConsumer<GraphTraversal<?, ?>, Object[]> method = METHODS.get(step.getClass());
        if (method == null) {
            return null;
        }
        Statement statement = binding.statement();
        ImmutableIntArray.Builder arguments = ImmutableIntArray.builder();
        int at = ((StandIn) step.start).origin() + 2;
        while (Binding.isLiteral(statement.type(at)) || binding.kind(at) != null) {
            arguments.add(at);
            at += statement.type(at + 1) == COMMA ? 2 : 1;
        }
        return statement.type(at) == RPAREN ? new PlainCall(step, method, arguments.build()) : null;
    }

    /** Adds the step to the traversal that the visitor builds, and returns that. */
    Object accept(ParseTreeVisitor<?> visitor) {
        Binding binding = Binding.current();
        Object[] values = new Object[arguments.length()];
        for (int i = 0; i < values.length; i++) {
            Object value = binding.plainValue(arguments.get(i));
            if (value == null) {
                return node.accept(visitor);
            }
            values[i] = value;
        }
        try {
            GraphTraversal<?, ?> traversal = (GraphTraversal<?, ?>) TRAVERSAL.get(visitor);
            method.accept(traversal, values);
            return traversal;
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cannot read the traversal of " + visitor, e);
        }
    }

    private static String[] names(Object[] values, int from) {
        return Arrays.copyOfRange(values, from, values.length, String[].class);
    }
}
