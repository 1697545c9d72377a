package dev.cardea.server.gremlin;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ObjectArrays;
import dev.cardea.CardeaFactory;
import dev.cardea.ConflictException;
import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Text;
import dev.cardea.example.GraphOfTheGods;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.ConsistencyModifier;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.ManagementSystem;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.Parameter;
import dev.cardea.schema.ParameterType;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.SchemaAction;
import dev.cardea.schema.SchemaStatus;
import dev.cardea.schema.VertexLabel;
import dev.cardea.server.run.Refusal;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import javax.script.Bindings;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.apache.tinkerpop.gremlin.groovy.jsr223.GremlinGroovyScriptEngine;
import org.apache.tinkerpop.gremlin.groovy.jsr223.GroovyCompilerGremlinPlugin;
import org.apache.tinkerpop.gremlin.jsr223.Customizer;
import org.apache.tinkerpop.gremlin.jsr223.DefaultImportCustomizer;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** Scripts as JanusGraph's server runs them: Groovy, with {@code graph}, {@code g} and the schema's classes at hand. */
final class Groovy {
    private static final ImmutableList<Class<?>> CLASSES = ImmutableList.of(
            CardeaFactory.class,
            Cardinality.class,
            ConflictException.class,
            GraphOfTheGods.class,
            Geo.class,
            Geoshape.class,
            Text.class,
            ConsistencyModifier.class,
            ManagementSystem.class,
            Mapping.class,
            Multiplicity.class,
            Parameter.class,
            ParameterType.class,
            PropertyKey.class,
            EdgeLabel.class,
            VertexLabel.class,
            SchemaAction.class,
            SchemaStatus.class,
            Instant.class,
            Duration.class,
            ChronoUnit.class);

    /** The engine puts these among a script's variables. */
    private static final ImmutableSet<String> NOT_VARIABLES = ImmutableSet.of("graph", "context", "out");

    private final GremlinGroovyScriptEngine engine;
    private final GraphTraversalSource g;

    Groovy(GraphTraversalSource g) {
        this.g = g;
        DefaultImportCustomizer.Builder imports = DefaultImportCustomizer.build()
                .addClassImports(CLASSES.toArray(Class<?>[]::new))
                .addEnumImports(Multiplicity.values())
                .addEnumImports(Cardinality.values())
                .addMethodImports(Stream.of(Text.class, Geo.class)
                        .flatMap(type -> Arrays.stream(type.getMethods()))
                        .filter(method -> P.class.isAssignableFrom(method.getReturnType())
                                && Modifier.isStatic(method.getModifiers()))
                        .toList());
        // Loops then look for an interrupt, so that a timeout ends them.
        Customizer[] compiler = GroovyCompilerGremlinPlugin.build()
                .enableThreadInterrupt(true)
                .create()
                .getCustomizers("gremlin-groovy")
                .orElseThrow();
        engine = new GremlinGroovyScriptEngine(ObjectArrays.concat(compiler, imports.create()));
    }

    Iterator<?> evaluate(String script, Map<String, Object> variables) {
        Bindings bindings = new SimpleBindings(variables);
        bindings.putIfAbsent("g", g);
        bindings.put("graph", g.getGraph());
        try {
            Iterator<?> results = IteratorUtils.asIterator(engine.eval(script, bindings));
            return IteratorUtils.map(
                    results, result -> result == null || isSendable(result) ? result : result.toString());
        } catch (ScriptException e) {
            throw failure(e);
        } finally {
            variables.keySet().removeAll(NOT_VARIABLES);
        }
    }

    Traversal.Admin<?, ?> translate(Bytecode bytecode) {
        try {
            return engine.eval(bytecode, new SimpleBindings(new HashMap<>(Map.of("g", g))), "g");
        } catch (ScriptException e) {
            throw failure(e);
        }
    }

    /** A script may end in anything, such as {@code mgmt = graph.openManagement()}. What no format has goes as text. */
    private static boolean isSendable(Object result) {
        try {
            TypeSerializerRegistry.INSTANCE.getSerializer(result.getClass());
            return !(result instanceof Graph);
        } catch (IOException e) {
            return result instanceof Geoshape || result.getClass().isArray();
        }
    }

    private static Refusal failure(ScriptException wrapper) {
        Throwable cause = wrapper;
        while (cause instanceof ScriptException && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return Refusal.of(cause);
    }
}
