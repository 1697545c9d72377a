package dev.cardea.optimizer.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.cardea.optimizer.flow.Apply;
import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Modulator;
import dev.cardea.optimizer.flow.Note;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Place;
import dev.cardea.optimizer.flow.Recall;
import dev.cardea.optimizer.flow.Remembered;
import dev.cardea.optimizer.flow.Shape;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.jspecify.annotations.Nullable;

/** Reads the steps that look back: at a label, the path or the sack. Each method gives null for what it does not know. */
record Recalls(Memory memory, Translator translator) {

    /** The steps that may also stand in a child traversal. */
    @Nullable
    Op readAnywhere(Step<?, ?> step) {
        Class<?> type = step.getClass();
        if (type == SackStep.class) {
            Modulator sack = memory.sack();
            return sack == null ? null : new Apply(sack);
        }
        if (translator.shape() == Shape.VALUE) {
            // It may be a map, whose keys hide labels.
            return null;
        }
        if (type == SelectOneStep.class && ((SelectOneStep<?, ?>) step).getPop() == Pop.last) {
            Remembered.At at =
                    at(((SelectOneStep<?, ?>) step).getScopeKeys().iterator().next(), step, 0);
            return at == null ? null : at.by() == Modulator.Token.SELF ? new Recall(at.place()) : new Apply(at);
        }
        if (type == SelectStep.class && ((SelectStep<?, ?>) step).getPop() == Pop.last) {
            List<String> keys = ((SelectStep<?, ?>) step).getSelectKeys();
            // A key that is named twice may do with one of its values.
            List<Modulator> parts = ((SelectStep<?, ?>) step).getScopeKeys().size() < keys.size()
                    ? null
                    : Nulls.mapAll(turns(keys), turn -> at(keys.get(turn), step, turn));
            return parts == null ? null : new Apply(new Remembered.Bindings(keys, parts));
        }
        Check check = type == WherePredicateStep.class ? readComparison((WherePredicateStep<?>) step) : null;
        return check == null ? null : new Keep(check);
    }

    /** The steps that see or change more than a child's {@link Memory} would know. */
    @Nullable
    Op readAtTop(Step<?, ?> step) {
        if (step.getClass() == PathStep.class) {
            return readPath((PathStep<?>) step);
        }
        if (step.getClass() == PathFilterStep.class) {
            return readPathFilter((PathFilterStep<?>) step);
        }
        return step.getClass() == SackValueStep.class ? readSack((SackValueStep<?, ?, ?>) step) : null;
    }

    private @Nullable Check readComparison(WherePredicateStep<?> step) {
        P<?> predicate = step.getPredicate().orElseThrow();
        if (predicate.getClass() != P.class || !((Object) predicate.getBiPredicate() instanceof Compare compare)) {
            return null;
        }
        String start = step.getStartKey().orElse(null);
        String other = Iterables.find(step.getScopeKeys(), key -> !key.equals(start), start);
        Modulator left = start == null ? by(translator.shape(), step, 0) : at(start, step, 0);
        Remembered.At right = at(requireNonNull(other), step, 1);
        if (left == null || right == null) {
            return null;
        }
        boolean ofElements = left == Modulator.Token.SELF
                && right.by() == Modulator.Token.SELF
                && right.place().shape() == translator.shape();
        return ofElements && (compare == Compare.eq || compare == Compare.neq)
                ? new Check.SameAs(right.place(), compare == Compare.eq)
                : new Check.Compared(left, compare, right);
    }

    private @Nullable Op readPath(PathStep<?> step) {
        List<Memory.Entry> path = step.getFromLabel() == null && step.getToLabel() == null ? memory.askPath() : null;
        List<Modulator> parts = path == null
                ? null
                : Nulls.mapAll(turns(path), turn -> at(path.get(turn).place(), step, turn));
        if (path == null || parts == null) {
            return null;
        }
        return new Apply(new Remembered.PathOf(
                parts,
                path.stream()
                        .<Set<String>>map(entry -> ImmutableSet.copyOf(entry.labels()))
                        .toList()));
    }

    private @Nullable Op readPathFilter(PathFilterStep<?> step) {
        List<Memory.Entry> path = Routes.isOfWholePath(step) ? memory.askPath() : null;
        if (path == null || path.stream().anyMatch(entry -> entry.place().shape() == Shape.VALUE)) {
            return null;
        }
        Check simple =
                new Check.AllDiffer(path.stream().map(Memory.Entry::place).toList());
        return new Keep(step.isSimple() ? simple : new Check.Not(simple));
    }

    private @Nullable Op readSack(SackValueStep<?, ?, ?> step) {
        Modulator sack = memory.sack();
        Modulator operand = by(translator.shape(), step, 0);
        // That one operator changes its sack in place.
        if (!((Object) step.getSackFunction() instanceof Operator operator && operator != Operator.addAll)
                || sack == null
                || operand == null) {
            return null;
        }
        return new Note(memory.nextSack(), new Remembered.Combined(operator, sack, operand));
    }

    private Remembered.@Nullable At at(String label, Step<?, ?> step, int turn) {
        Place place = memory.ask(label);
        return place == null ? null : at(place, step, turn);
    }

    private Remembered.@Nullable At at(Place place, Step<?, ?> step, int turn) {
        Modulator by = by(place.shape(), step, turn);
        return by == null ? null : new Remembered.At(place, by);
    }

    /** The step's {@code by()} whose turn it is. It starts from a bare object, with no labels to see. */
    private @Nullable Modulator by(Shape shape, Step<?, ?> step, int turn) {
        List<Traversal.Admin<Object, Object>> ring = ((TraversalParent) step).getLocalChildren();
        return ring.isEmpty()
                ? Modulator.Token.SELF
                : new Translator(shape, translator.context().blind()).modulatorOf(ring.get(turn % ring.size()));
    }

    private static List<Integer> turns(List<?> parts) {
        return IntStream.range(0, parts.size()).boxed().toList();
    }
}
