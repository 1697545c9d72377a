package dev.cardea.bench.engine;

import com.google.common.collect.Lists;
import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.workload.Contender;
import dev.cardea.bench.workload.Query;
import dev.cardea.bench.workload.SearchPredicates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.script.ScriptEngine;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.apache.tinkerpop.gremlin.jsr223.DefaultGremlinScriptEngineManager;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;

/** A database that is used through TinkerPop's interfaces. */
public abstract class GremlinEngine<G extends Graph> implements Engine {
    /** Runs Gremlin that is given as text. */
    protected interface Interpreter {
        Iterator<?> evaluate(String text, Map<String, Object> variables);
    }

    protected final G graph;
    protected final GraphTraversalSource g;
    private final Contender contender;

    protected GremlinEngine(Contender contender, G graph) {
        this.contender = contender;
        this.graph = graph;
        this.g = graph.traversal();
    }

    protected Optional<SearchPredicates> searchPredicates() {
        return Optional.empty();
    }

    /** Turns a dataset's value into the one that this database stores. */
    protected Object stored(Object value) {
        return value;
    }

    /** Groovy is the faster for a text that it has compiled before, and TinkerPop's grammar for a new one. */
    protected Interpreter interpreter(boolean literals) {
        ScriptEngine scripts =
                new DefaultGremlinScriptEngineManager().getEngineByName(literals ? "gremlin-lang" : "gremlin-groovy");
        return (text, variables) -> {
            var bindings = new SimpleBindings(new HashMap<>(variables));
            bindings.put("g", g);
            try {
                return (Iterator<?>) scripts.eval(text, bindings);
            } catch (ScriptException e) {
                throw new IllegalArgumentException(text, e);
            }
        };
    }

    @Override
    public Object add(Dataset.Node node) {
        List<Object> keyValues = keyValues(node.properties());
        Collections.addAll(keyValues, T.label, node.label());
        return graph.addVertex(keyValues.toArray()).id();
    }

    @Override
    public void add(Object fromId, Object toId, Dataset.Link link) {
        graph.vertices(fromId)
                .next()
                .addEdge(
                        link.label(),
                        graph.vertices(toId).next(),
                        keyValues(link.properties()).toArray());
    }

    @Override
    public void commit() {
        if (contender.hasDisk()) {
            graph.tx().commit();
        }
    }

    @Override
    public Optional<Operation> prepare(Query query) {
        return query.gremlin(contender, searchPredicates())
                .<Operation>map(
                        gremlin -> arguments -> gremlin.build(g, arguments).toList())
                .or(() -> query.script().map(script -> interpreted(script, query.hasLiterals())))
                .map(operation -> contender.hasDisk() ? inTransaction(operation, query.writes()) : operation);
    }

    @Override
    public void close() {
        try {
            graph.close();
        } catch (Exception e) {
            throw new IllegalStateException("Could not close " + contender.title(), e);
        }
    }

    private Operation interpreted(String script, boolean literals) {
        Interpreter interpreter = interpreter(literals);
        String withVariables = script.replace("$", "");
        return arguments -> Lists.<Object>newArrayList(
                literals
                        ? interpreter.evaluate(arguments.spelledIntoGremlin(script), Map.of())
                        : interpreter.evaluate(withVariables, arguments.values()));
    }

    private Operation inTransaction(Operation operation, boolean writes) {
        Transaction transaction = graph.tx();
        return arguments -> {
            try {
                List<?> rows = operation.run(arguments);
                if (writes) {
                    transaction.commit();
                }
                return rows;
            } finally {
                if (transaction.isOpen()) {
                    transaction.rollback();
                }
            }
        };
    }

    private List<Object> keyValues(Map<String, Object> properties) {
        List<Object> keyValues = new ArrayList<>();
        properties.forEach((key, value) -> Collections.addAll(keyValues, key, stored(value)));
        return keyValues;
    }
}
