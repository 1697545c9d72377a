package dev.cardea.optimizer.flow;

import static java.util.Objects.requireNonNull;

import dev.cardea.draft.EdgeCursor;
import dev.cardea.layout.ElementRow;
import dev.cardea.query.ByInstant;
import dev.cardea.query.Condition;
import dev.cardea.query.RowFilters;
import dev.cardea.query.RowOrder;
import dev.cardea.query.ValueTests;
import dev.cardea.structure.CardeaVertex;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** A test of an item. */
public sealed interface Check {
    /** Tests whatever the subject holds each time it is asked. */
    BooleanSupplier open(Item subject, Flow flow);

    /** Passes if the ops have a result. */
    static Check of(List<Op> ops) {
        if (ops.size() == 1 && ops.get(0) instanceof Hop hop && hop.isPlain()) {
            return new HasEdge(hop.direction(), hop.labels());
        }
        return ops.size() == 1 && ops.get(0) instanceof Keep keep ? keep.check() : new Yields(ops);
    }

    /** A test of an element's own row. */
    record OfRow(Condition condition) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            Predicate<ElementRow> test = RowFilters.of(condition, subject.shape.kind(), flow.names);
            return () -> test.test(flow.rowOf(subject));
        }

        @Override
        public String toString() {
            return condition.toString();
        }
    }

    /** A child traversal has a result. */
    record Yields(List<Op> ops) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            Branch branch = new Branch(ops, subject, flow);
            return () -> branch.run(1).next();
        }

        @Override
        public String toString() {
            return ops.toString();
        }
    }

    /** A vertex has an edge that a hop would follow. */
    @SuppressWarnings("ArrayRecordComponent") // As TinkerPop gives them.
    record HasEdge(Direction direction, @Nullable String[] labels) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            NameList wanted = new NameList(flow.names.edgeLabels(), labels);
            Predicate<Direction> has =
                    side -> EdgeCursor.degree(flow.draft, subject.number, side, wanted.numbers()) > 0;
            Direction first = direction == Direction.BOTH ? Direction.OUT : direction;
            return () -> {
                HopStage.prefetch(subject, first);
                return has.test(first) || (direction == Direction.BOTH && has.test(Direction.IN));
            };
        }

        @Override
        public String toString() {
            return "hasEdge(" + direction + "," + Arrays.toString(labels) + ")";
        }
    }

    /** The part fails. */
    record Not(Check part) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            BooleanSupplier test = part.open(subject, flow);
            return () -> !test.getAsBoolean();
        }

        @Override
        public String toString() {
            return "not(" + part + ")";
        }
    }

    /** Some part passes or, if {@code every}, each does. */
    record Several(boolean every, List<Check> parts) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            BooleanSupplier[] tests = new BooleanSupplier[parts.size()];
            Arrays.setAll(tests, i -> parts.get(i).open(subject, flow));
            return () -> {
                for (BooleanSupplier test : tests) {
                    if (test.getAsBoolean() != every) {
                        return !every;
                    }
                }
                return every;
            };
        }

        @Override
        public String toString() {
            return (every ? "and" : "or") + parts;
        }
    }

    /** The item itself passes a predicate. */
    record Is(P<@Nullable Object> predicate) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            if (predicate.getClass() == P.class
                    && (Object) predicate.getBiPredicate() instanceof Compare compare
                    && (predicate.getValue() instanceof Long || predicate.getValue() instanceof Integer)) {
                // Counts are tested often, and Gremlin's own comparison first works out both types.
                long operand = ((Number) predicate.getValue()).longValue();
                boolean[] passes = {compare.test(-1, 0), compare.test(0, 0), compare.test(1, 0)};
                return () -> subject.value instanceof Long count
                        ? passes[count < operand ? 0 : count == operand ? 1 : 2]
                        : predicate.test(flow.objectOf(subject));
            }
            Predicate<@Nullable Object> test = ValueTests.quick(predicate);
            return () -> test.test(flow.objectOf(subject));
        }

        @Override
        public String toString() {
            return predicate.toString();
        }
    }

    /** An element compares with what a label or a side effect names for the traverser that the run started from. */
    record Against(PBiPredicate<@Nullable Object, @Nullable Object> test, String key, Scoping scope) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            Object kind = test;
            boolean byIdentity = (kind == Compare.eq || kind == Compare.neq) && subject.shape == Shape.VERTEX;
            return new BooleanSupplier() {
                private Traverser.@Nullable Admin<?> knownFor;
                private long known;

                @Override
                public boolean getAsBoolean() {
                    Traverser.Admin<?> head = requireNonNull(flow.head());
                    if (head != knownFor) {
                        Object operand = scope.getSafeScopeValue(Pop.last, key, head);
                        if (!(byIdentity && operand instanceof CardeaVertex vertex && vertex.graph() == flow.graph)) {
                            return test.test(flow.objectOf(subject), operand);
                        }
                        knownFor = head;
                        known = vertex.number();
                    }
                    return (subject.number == known) == (kind == Compare.eq);
                }
            };
        }

        @Override
        public String toString() {
            return test + "(" + key + ")";
        }
    }

    /** An element is the one that was noted at a place or, unless {@code wanted}, is not. */
    record SameAs(Place place, boolean wanted) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            Recollection noted = new Recollection(place, flow);
            return () -> {
                noted.refresh();
                return (noted.item.number == subject.number) == wanted;
            };
        }

        @Override
        public String toString() {
            return (wanted ? "eq(" : "neq(") + place + ")";
        }
    }

    /** No element has been noted at two of the places. */
    record AllDiffer(List<Place> places) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            List<Recollection> noted =
                    places.stream().map(place -> new Recollection(place, flow)).toList();
            return () -> {
                for (int i = 0; i < noted.size(); i++) {
                    noted.get(i).refresh();
                    for (int j = 0; j < i; j++) {
                        Item earlier = noted.get(j).item;
                        if (earlier.number == noted.get(i).item.number && earlier.shape == noted.get(i).item.shape) {
                            return false;
                        }
                    }
                }
                return true;
            };
        }

        @Override
        public String toString() {
            return "simple" + places;
        }
    }

    /** Two modulators both have a value, and the values compare. */
    record Compared(Modulator left, Compare compare, Modulator right) implements Check {
        @Override
        public BooleanSupplier open(Item subject, Flow flow) {
            Supplier<@Nullable Object> lefts = left.open(subject, flow);
            Supplier<@Nullable Object> rights = right.open(subject, flow);
            ByInstant general = new ByInstant(compare);
            boolean[] passes = {compare.test(-1, 0), compare.test(0, 0), compare.test(1, 0)};
            return () -> {
                Object a = lefts.get();
                Object b = rights.get();
                if ((a instanceof String && b instanceof String) || (a instanceof Integer && b instanceof Integer)) {
                    return passes[1 + Integer.signum(RowOrder.compareValues(a, b))];
                }
                return a != Flow.NOTHING && b != Flow.NOTHING && general.test(a, b);
            };
        }

        @Override
        public String toString() {
            return left + " " + compare + " " + right;
        }
    }
}
