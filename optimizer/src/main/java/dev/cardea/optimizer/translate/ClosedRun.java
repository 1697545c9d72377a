package dev.cardea.optimizer.translate;

import com.google.common.collect.Iterables;
import dev.cardea.optimizer.flow.Fork;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Note;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Ordering;
import dev.cardea.optimizer.flow.Place;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.Rounds;
import dev.cardea.optimizer.flow.Shape;
import dev.cardea.optimizer.flow.Slice;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The start of a traversal as a run that keeps labels, path and sack by itself. Its results have none of the three, so
 * it can stand only before steps that do not ask for them.
 *
 * @param length how many steps it stands for, after the graph step
 */
public record ClosedRun(List<Op> plan, int length) {

    /** Null if the traversal has a sack or a loop that it does not know. */
    public static @Nullable ClosedRun of(Traversal.Admin<?, ?> root, Shape start) {
        TraversalSideEffects effects = root.getSideEffects();
        Object sack = effects.getSackInitialValue() instanceof ConstantSupplier<?> given ? given.get() : null;
        if ((sack == null && effects.getSackInitialValue() != null)
                || effects.getSackSplitter() != null
                || effects.getSackMerger() != null) {
            return null;
        }
        Step<?, ?> first = root.getStartStep();
        Reader reader = new Reader(new Memory(effects::exists, sack), start);
        reader.memory.label(first);
        int length = 0;
        for (Step<?, ?> step = Steps.after(first); step != null; step = Steps.after(step)) {
            if (step instanceof RepeatStep<?> loop && loop.getEmitTraversal() == null && !reader.reduced) {
                if (!reader.unroll(loop)) {
                    return null;
                }
            } else if (reader.reduced || !reader.read(step, true)) {
                break;
            }
            length++;
        }
        return new ClosedRun(reader.plan(), length);
    }

    public boolean isReduced() {
        return !plan.isEmpty() && Iterables.getLast(plan) instanceof Reduce;
    }

    private static final class Reader {
        final Memory memory;
        final Translator translator;
        /** The place of the present items, until it has been noted. */
        @Nullable
        Place pending;

        boolean reduced;

        Reader(Memory memory, Shape start) {
            this.memory = memory;
            translator = new Translator(start, new Translator.Context(true, true, key -> false, memory));
            pending = memory.add(start, true);
        }

        boolean read(Step<?, ?> step, boolean mayHoldState) {
            Op own = new Recalls(memory, translator).readAtTop(step);
            List<Op> ops = own != null ? List.of(own) : translator.read(step);
            if (ops == null || (!mayHoldState && Forks.holdsState(ops))) {
                return false;
            }
            for (int i = 0; i < ops.size(); i++) {
                append(ops.get(i));
            }
            memory.label(step);
            return true;
        }

        /** Each round is read anew, because it has places of its own. */
        boolean unroll(RepeatStep<?> loop) {
            int times = Loops.times(loop);
            if (times == 0 || !Steps.hasSteps(loop.getRepeatTraversal())) {
                return false;
            }

            for (int round = 0; round < times; round++) {
                for (Step<?, ?> step = Steps.first(loop.getRepeatTraversal());
                        step != null && Steps.after(step) != null;
                        step = Steps.after(step)) {
                    if (step instanceof RepeatStep || !read(step, false)) {
                        return false;
                    }
                }
            }
            memory.label(loop);
            return translator.ops().size() <= Loops.MAX_UNROLLED_OPS && Loops.mayMerge(translator);
        }

        private void append(Op op) {
            // Noting as late as may be leaves these next to the hop or the graph step that can take them in.
            boolean passes = Keep.conditionOf(op) != null
                    || op instanceof Slice
                    || (op instanceof Ordering order && order.sortKeys() != null);
            if (pending != null && !passes) {
                translator.append(List.of(new Note(pending, null)));
                pending = null;
            }
            translator.append(List.of(op));
            if (!op.isFilter()) {
                pending = memory.add(translator.shape(), !(op instanceof Fork || op instanceof Rounds));
            }
            reduced = op instanceof Reduce;
        }

        List<Op> plan() {
            translator.ops().removeIf(op -> op instanceof Note note && !memory.isAsked(note.place()));
            return translator.plan(false);
        }
    }
}
