package dev.cardea.optimizer.flow;

import com.google.common.collect.Maps;
import dev.cardea.catalog.Dictionary;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes at most one value of an item, as the argument of {@code by()} does. */
public interface Modulator {
    /** Evaluates whatever the subject holds each time it is asked, to {@link Flow#NOTHING} if there is no value. */
    Supplier<@Nullable Object> open(Item subject, Flow flow);

    /** The first result of the ops. */
    static Modulator of(List<Op> ops) {
        if (ops.size() == 1 && ops.get(0) instanceof Fork fork && fork.guard() != null) {
            return new Choice(
                    fork.guard(), of(fork.branches().get(0)), of(fork.branches().get(1)));
        }
        return ops.size() == 1 && ops.get(0) instanceof Apply apply ? apply.modulator() : new FirstOf(ops);
    }

    /** What needs no argument. */
    enum Token implements Modulator {
        SELF,
        ID,
        LABEL;

        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            return switch (this) {
                case SELF -> () -> flow.objectOf(subject);
                case ID -> () -> flow.rowOf(subject).id();
                case LABEL ->
                    () -> flow.names
                            .labels(subject.shape.kind())
                            .name(flow.rowOf(subject).label());
            };
        }
    }

    /** The same value for every item. */
    record Constant(Object value) implements Modulator {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            return () -> value;
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }

    /** An element's one value of a key. Several are an error. */
    record OnlyValue(String key) implements Modulator {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            Dictionary.Ref name = flow.names.keys().ref(key);
            return () -> {
                ElementRow row = flow.rowOf(subject);
                int field = row.only(name.number(), key);
                return field == Fields.NONE ? Flow.NOTHING : row.value(field);
            };
        }

        @Override
        public String toString() {
            return key;
        }
    }

    /** The first result of a child traversal. */
    record FirstOf(List<Op> ops) implements Modulator {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            Branch branch = new Branch(ops, subject, flow);
            return () -> branch.run(1).next() ? flow.objectOf(branch.result()) : Flow.NOTHING;
        }

        @Override
        public String toString() {
            return ops.toString();
        }
    }

    /** The value of one modulator if the item passes a check, and otherwise that of another. */
    record Choice(Check check, Modulator passed, Modulator failed) implements Modulator {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            BooleanSupplier test = check.open(subject, flow);
            Supplier<@Nullable Object> ifPassed = passed.open(subject, flow);
            Supplier<@Nullable Object> ifFailed = failed.open(subject, flow);
            return () -> test.getAsBoolean() ? ifPassed.get() : ifFailed.get();
        }

        @Override
        public String toString() {
            return "if(" + check + "," + passed + "," + failed + ")";
        }
    }

    /** A map with an entry for each part that has a value. */
    record Projection(List<String> keys, List<Modulator> parts) implements Modulator {
        @Override
        public Supplier<@Nullable Object> open(Item subject, Flow flow) {
            List<Supplier<@Nullable Object>> values = openAll(parts, subject, flow);
            return () -> {
                Map<String, @Nullable Object> map = Maps.newLinkedHashMapWithExpectedSize(keys.size());
                for (int i = 0; i < keys.size(); i++) {
                    Object value = values.get(i).get();
                    if (value != Flow.NOTHING) {
                        map.put(keys.get(i), value);
                    }
                }
                return map;
            };
        }

        @Override
        public String toString() {
            return "project" + keys + parts;
        }
    }

    static List<Supplier<@Nullable Object>> openAll(List<Modulator> modulators, Item subject, Flow flow) {
        List<Supplier<@Nullable Object>> opened = new ArrayList<>(modulators.size());
        for (Modulator modulator : modulators) {
            opened.add(modulator.open(subject, flow));
        }
        return opened;
    }
}
