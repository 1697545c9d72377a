package dev.cardea.server.gremlin;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;

/** Rewrites the steps of 3.7's drivers that TinkerPop 3.8 has renamed or dropped. */
final class OlderSteps {
    private OlderSteps() {}

    static boolean isOutdated(Bytecode.Instruction step) {
        return switch (step.getOperator()) {
            case "none" -> step.getArguments().length == 0;
            case "aggregate" -> step.getArguments().length == 2;
            case "store" -> step.getArguments().length == 1;
            default -> false;
        };
    }

    static Bytecode update(Bytecode old) {
        Bytecode updated = new Bytecode();
        old.getSourceInstructions().forEach(source -> updated.addSource(source.getOperator(), source.getArguments()));
        Deque<Bytecode.Instruction> steps = new ArrayDeque<>(old.getStepInstructions());
        while (!steps.isEmpty()) {
            Bytecode.Instruction step = steps.remove();
            Object[] arguments = step.getArguments();
            if (!isOutdated(step)) {
                copy(step, updated);
            } else if (arguments.length == 0) {
                updated.addStep("discard");
            } else if (arguments[0] == Scope.global) {
                updated.addStep("aggregate", arguments[1]);
            } else {
                Bytecode lazy = new Bytecode();
                lazy.addStep("aggregate", arguments[arguments.length - 1]);
                if (!steps.isEmpty() && steps.element().getOperator().equals("by")) {
                    copy(steps.remove(), lazy);
                }
                updated.addStep("local", lazy);
            }
        }
        return updated;
    }

    private static void copy(Bytecode.Instruction step, Bytecode target) {
        target.addStep(
                step.getOperator(),
                Arrays.stream(step.getArguments())
                        .map(argument -> argument instanceof Bytecode child ? update(child) : argument)
                        .toArray());
    }
}
