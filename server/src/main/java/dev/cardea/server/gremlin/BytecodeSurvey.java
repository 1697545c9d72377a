package dev.cardea.server.gremlin;

import dev.cardea.attribute.CardeaP;
import dev.cardea.attribute.Geoshape;
import dev.cardea.server.run.Refusal;
import java.util.Collection;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.jspecify.annotations.Nullable;

/** One look through a client's bytecode or bindings, for what must be refused, mended or remembered. */
final class BytecodeSurvey {
    private boolean lambdas;
    private boolean outdated;
    private boolean ownTypes;

    boolean hasLambdas() {
        return lambdas;
    }

    /** Whether there are steps that TinkerPop 3.8 has renamed. */
    boolean isOutdated() {
        return outdated;
    }

    /** Whether there are shapes or search predicates, which only a client that knows JanusGraph's types can send. */
    boolean hasOwnTypes() {
        return ownTypes;
    }

    void visit(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Number) {
            return;
        }
        if (value instanceof Bytecode bytecode) {
            bytecode.getSourceInstructions().forEach(this::visitInstruction);
            bytecode.getStepInstructions().forEach(this::visitInstruction);
        } else if (value instanceof CardeaP || value instanceof Geoshape) {
            ownTypes = true;
        } else if (value instanceof ConnectiveP<?> connective) {
            visit(connective.getPredicates());
        } else if (value instanceof Bytecode.Binding<?> binding) {
            visit(binding.value());
        } else if (value instanceof TraversalStrategyProxy<?> strategy) {
            StrategyCheck.check(strategy);
            strategy.getConfiguration()
                    .getKeys()
                    .forEachRemaining(key -> visit(strategy.getConfiguration().getProperty(key)));
        } else if (value instanceof Map<?, ?> map) {
            visit(map.keySet());
            visit(map.values());
        } else if (value instanceof BulkSet<?> bulked) {
            visit(bulked.asBulk());
        } else if (value instanceof Collection<?> members) {
            members.forEach(this::visit);
        } else if (value instanceof Lambda) {
            lambdas = true;
        }
    }

    private void visitInstruction(Bytecode.Instruction instruction) {
        if (instruction.getOperator().equals(GraphTraversal.Symbols.io)) {
            throw Refusal.forbidden("io() is not allowed here, because it reads and writes the server's files");
        }
        outdated |= OlderSteps.isOutdated(instruction);
        for (Object argument : instruction.getArguments()) {
            visit(argument);
        }
    }
}
