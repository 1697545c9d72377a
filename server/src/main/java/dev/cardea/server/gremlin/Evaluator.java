package dev.cardea.server.gremlin;

import com.google.common.collect.ImmutableSet;
import dev.cardea.config.Settings;
import dev.cardea.server.options.ServerOptions;
import dev.cardea.server.run.Job;
import dev.cardea.server.run.Refusal;
import dev.cardea.server.run.Request;
import dev.cardea.structure.StandardGraph;
import dev.cardea.text.GremlinText;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.jsr223.JavaTranslator;
import org.apache.tinkerpop.gremlin.process.remote.traversal.DefaultRemoteTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.GraphOp;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalExplanation;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/** Makes jobs of the protocol's requests. A request is checked when its job runs, so that a bad one fails its transaction. */
public final class Evaluator {
    private static final ImmutableSet<String> SOURCE_NAMES = ImmutableSet.of("g", "graph");
    private static final String GREMLIN_LANG = "gremlin-lang";
    private static final String GREMLIN_GROOVY = "gremlin-groovy";

    private final GraphTraversalSource g;

    /** For the requests that may set options. The others are spared its strategy. */
    private final GraphTraversalSource watched;

    private final JavaTranslator<GraphTraversalSource, Traversal.Admin<?, ?>> translator;
    private final JavaTranslator<GraphTraversalSource, Traversal.Admin<?, ?>> watchedTranslator;
    private final @Nullable Groovy groovy;
    private final Commands commands;

    public Evaluator(StandardGraph graph, Settings settings) {
        commands = new Commands(graph, settings);
        g = graph.traversal();
        watched = g.withStrategies(new OptionsWatcher());
        translator = JavaTranslator.of(g);
        watchedTranslator = JavaTranslator.of(watched);
        groovy = settings.get(ServerOptions.GROOVY) ? new Groovy(watched) : null;
    }

    public Job job(RequestMessage message, Outlet outlet) {
        return new GremlinJob(message, outlet);
    }

    private final class GremlinJob implements Job {
        private final String operation;
        private final Arguments arguments;
        private final Outlet outlet;
        private final BytecodeSurvey survey = new BytecodeSurvey();
        private boolean idsOnly;

        GremlinJob(RequestMessage message, Outlet outlet) {
            operation = message.getOp();
            arguments = new Arguments(message.getArgs());
            this.outlet = outlet;
        }

        @Override
        public void run(Request request, Map<String, Object> variables) {
            for (Object source : arguments.map(Tokens.ARGS_ALIASES).values()) {
                if (!SOURCE_NAMES.contains(source)) {
                    throw Refusal.invalid("The server has no traversal source '" + source + "'; its one source is 'g'");
                }
            }
            obey(arguments, request);
            OptionsWatcher.during(() -> answer(request, variables), options -> obey(options, request));
        }

        private void answer(Request request, Map<String, Object> variables) {
            Iterator<?> results =
                    switch (operation) {
                        case Tokens.OPS_BYTECODE -> bytecode(request);
                        // TinkerPop leaves the operation empty in what it reads from plain HTTP.
                        case Tokens.OPS_EVAL, "" -> script(request, variables);
                        default ->
                            commands.run(operation, arguments, request, variables)
                                    .iterator();
                    };
            if (survey.hasOwnTypes()) {
                outlet.preferTypedShapes();
            }
            try {
                outlet.deliver(request, IteratorUtils.map(results, this::present));
            } finally {
                CloseableIterator.closeIterator(results);
            }
        }

        private Object present(Object result) {
            if (result instanceof TraversalExplanation
                    && Objects.equals(arguments.values().get(Commands.EXPLAIN_AS_TEXT), true)) {
                return result.toString();
            }
            return idsOnly ? reference(result) : result;
        }

        @Override
        public String query() {
            return String.valueOf(arguments.values().getOrDefault(Tokens.ARGS_GREMLIN, operation));
        }

        private void obey(Arguments options, Request request) {
            Number timeout = options.find(Tokens.ARGS_EVAL_TIMEOUT, Number.class);
            if (timeout != null) {
                request.lowerTimeout(timeout.longValue());
            }
            idsOnly |= Tokens.MATERIALIZE_PROPERTIES_TOKENS.equals(
                    options.values().get(Tokens.ARGS_MATERIALIZE_PROPERTIES));
        }

        private Iterator<?> bytecode(Request request) {
            Bytecode bytecode = arguments.get(Tokens.ARGS_GREMLIN, Bytecode.class);
            if (bytecode.getStepInstructions().isEmpty()) {
                return withoutSteps(bytecode);
            }
            survey.visit(bytecode);
            Bytecode current = survey.isOutdated() ? OlderSteps.update(bytecode) : bytecode;
            if (!survey.hasLambdas()) {
                return new Traversers((bytecode.getSourceInstructions().isEmpty() ? translator : watchedTranslator)
                        .translate(current));
            }
            if (groovy == null || !request.caller().mayWrite()) {
                throw Refusal.forbidden("Lambdas are not allowed here, because they can run any program on the server");
            }
            return new Traversers(groovy.translate(current));
        }

        private Iterator<?> withoutSteps(Bytecode bytecode) {
            if (GraphOp.TX_COMMIT.getBytecode().equals(bytecode)) {
                g.tx().commit();
            } else if (GraphOp.TX_ROLLBACK.getBytecode().equals(bytecode)) {
                g.tx().rollback();
            } else {
                throw Refusal.invalid("The traversal has no steps");
            }
            return Collections.emptyIterator();
        }

        private Iterator<?> script(Request request, Map<String, Object> variables) {
            String script = arguments.get(Tokens.ARGS_GREMLIN, String.class);
            String language =
                    Objects.requireNonNullElse(arguments.find(Tokens.ARGS_LANGUAGE, String.class), GREMLIN_GROOVY);
            if (!language.equals(GREMLIN_GROOVY) && !language.equals(GREMLIN_LANG)) {
                throw Refusal.invalid("The server has no language '" + language + "'");
            }
            arguments.map(Tokens.ARGS_BINDINGS).forEach((name, value) -> {
                survey.visit(value);
                variables.put(String.valueOf(name), value);
            });
            if (survey.hasLambdas()) {
                throw Refusal.forbidden("Lambdas are not allowed as bindings");
            }
            // Groovy can reach past any transaction, so those who may only read never get it.
            if (groovy == null
                    || language.equals(GREMLIN_LANG)
                    || !request.caller().mayWrite()) {
                return GremlinText.evaluateWithoutIo(script, script.contains("with(") ? watched : g, variables);
            }
            return groovy.evaluate(script, variables);
        }
    }

    private static Object reference(Object result) {
        return result instanceof Traverser<?> traverser
                ? new DefaultRemoteTraverser<>(ReferenceFactory.detach(traverser.get()), traverser.bulk())
                : ReferenceFactory.detach(result);
    }

    /** Drivers expect traversers for bytecode. A stock server merges equal ones, which spoils their order; this does not. */
    private record Traversers(Traversal.Admin<?, ?> traversal) implements CloseableIterator<Object> {
        @Override
        public boolean hasNext() {
            return traversal.hasNext();
        }

        @Override
        public Object next() {
            Traverser<?> traverser = traversal.nextTraverser();
            return new DefaultRemoteTraverser<>(traverser.get(), traverser.bulk());
        }

        @Override
        public void close() {
            CloseableIterator.closeIterator(traversal);
        }
    }
}
