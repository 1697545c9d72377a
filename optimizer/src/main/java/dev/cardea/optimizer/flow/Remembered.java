package dev.cardea.optimizer.flow;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.jspecify.annotations.Nullable;

/** Modulators that read what was noted on the way to an item. */
public sealed interface Remembered extends Modulator {

    /** A modulator's value for what was noted at a place. */
    record At(Place place, Modulator by) implements Remembered {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            Recollection noted = new Recollection(place, flow);
            Supplier<@Nullable Object> values = by.open(noted.item, flow);
            return new Supplier<>() {
                private @Nullable Object last;

                @Override
                public @Nullable Object get() {
                    // Results may share only what cannot be changed.
                    if (noted.refresh() || !(last instanceof String || last instanceof Number)) {
                        last = values.get();
                    }
                    return last;
                }
            };
        }

        @Override
        public String toString() {
            return by == Token.SELF ? place.toString() : place + "." + by;
        }
    }

    /** A map with an entry for each part, if they all have a value. */
    record Bindings(List<String> keys, List<Modulator> parts) implements Remembered {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            List<Supplier<@Nullable Object>> values = Modulator.openAll(parts, subject, flow);
            return () -> {
                Map<String, @Nullable Object> map = Maps.newLinkedHashMapWithExpectedSize(keys.size());
                for (int i = 0; i < keys.size(); i++) {
                    Object value = values.get(i).get();
                    if (value == Flow.NOTHING) {
                        return value;
                    }
                    map.put(keys.get(i), value);
                }
                return map;
            };
        }

        @Override
        public String toString() {
            return "select" + parts;
        }
    }

    /** A path through the parts, if they all have a value. */
    record PathOf(List<Modulator> parts, List<Set<String>> labels) implements Remembered {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            List<Supplier<@Nullable Object>> values = Modulator.openAll(parts, subject, flow);
            return () -> {
                Path path = ImmutablePath.make();
                for (int i = 0; i < values.size(); i++) {
                    Object value = values.get(i).get();
                    if (value == Flow.NOTHING) {
                        return value;
                    }
                    path = path.extend(value, labels.get(i));
                }
                return path;
            };
        }

        @Override
        public String toString() {
            return "path" + parts;
        }
    }

    /** The next sack, from the present one and an operand. */
    record Combined(Operator operator, Modulator sack, Modulator operand) implements Remembered {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            Supplier<@Nullable Object> sacks = sack.open(subject, flow);
            Supplier<@Nullable Object> operands = operand.open(subject, flow);
            return () -> {
                Object value = operands.get();
                return value == Flow.NOTHING ? value : combine(sacks.get(), value);
            };
        }

        /** Integers are added here, because TinkerPop's addition first works out both types. */
        private @Nullable Object combine(@Nullable Object held, @Nullable Object value) {
            if (operator == Operator.sum
                    && held instanceof Integer a
                    && value instanceof Integer b
                    && (long) a + b == a + b) {
                return a + b;
            }
            return operator.apply(held, value);
        }

        @Override
        public String toString() {
            return operator + "(" + sack + "," + operand + ")";
        }
    }
}
