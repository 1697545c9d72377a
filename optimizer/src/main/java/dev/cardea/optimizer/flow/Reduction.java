package dev.cardea.optimizer.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;
import org.jspecify.annotations.Nullable;

/** Makes one value of many items. */
public interface Reduction {
    /** Takes in whatever the subject holds, into any number of accumulators. */
    Supplier<Accumulator> open(Item subject, Flow flow);

    /** Whether its accumulators can be merged. */
    boolean merges();

    /** One value in the making. */
    interface Accumulator {
        void add();

        /** Takes in what another accumulator of the same reduction has taken in. */
        void merge(Accumulator other);

        /** {@link Flow#NOTHING} if there is none. */
        Object result();
    }

    /** Reductions that have a result even for no items. */
    enum Simple implements Reduction {
        COUNT,
        FOLD;

        @Override
        public Supplier<Accumulator> open(Item subject, Flow flow) {
            return this == COUNT ? () -> count(subject) : () -> fold(subject, flow);
        }

        /** A list keeps the order in which its items came. */
        @Override
        public boolean merges() {
            return this == COUNT;
        }

        private static Accumulator count(Item subject) {
            return new Accumulator() {
                private long count;

                @Override
                public void add() {
                    count += subject.bulk;
                }

                @Override
                public void merge(Accumulator other) {
                    count += (Long) other.result();
                }

                @Override
                public Object result() {
                    return count;
                }
            };
        }

        private static Accumulator fold(Item subject, Flow flow) {
            List<@Nullable Object> list = new ArrayList<>();
            return new Accumulator() {
                @Override
                public void add() {
                    Object object = flow.objectOf(subject);
                    for (long left = subject.bulk; left > 0; left--) {
                        flow.tick();
                        list.add(object);
                    }
                }

                @Override
                public void merge(Accumulator other) {
                    throw new UnsupportedOperationException("Lists are not merged");
                }

                @Override
                public Object result() {
                    return list;
                }
            };
        }
    }

    /** A sum, least, greatest or mean of values that are not null, by the arithmetic of TinkerPop's own step. */
    record Arithmetic(ReducingBarrierStep<Object, Object> step) implements Reduction {
        @Override
        public Supplier<Accumulator> open(Item subject, Flow flow) {
            return () -> new RunningArithmetic(step, subject, flow);
        }

        @Override
        public boolean merges() {
            return true;
        }

        @Override
        public String toString() {
            return step.getClass().getSimpleName();
        }
    }

    /**
     * A map from each key to a reduction of what its items lead to.
     *
     * @param ops hold no state
     */
    record Grouped(Modulator key, List<Op> ops, Reduction each) implements Reduction {
        @Override
        public Supplier<Accumulator> open(Item subject, Flow flow) {
            Supplier<@Nullable Object> keys = key.open(subject, flow);
            Branch branch = ops.isEmpty() ? null : new Branch(ops, subject, flow);
            Supplier<Accumulator> fresh = each.open(branch == null ? subject : branch.result(), flow);
            class Running implements Accumulator {
                private final Map<@Nullable Object, Accumulator> groups = new HashMap<>();

                @Override
                public void add() {
                    Object name = keys.get();
                    if (name == Flow.NOTHING) {
                        return;
                    }
                    Accumulator group = groups.get(name);
                    if (group == null) {
                        group = fresh.get();
                        groups.put(name, group);
                    }
                    if (branch == null) {
                        group.add();
                        return;
                    }
                    for (Stage results = branch.run(subject.bulk); results.next(); ) {
                        group.add();
                    }
                }

                @Override
                public void merge(Accumulator other) {
                    ((Running) other).groups.forEach((name, part) -> {
                        Accumulator group = groups.putIfAbsent(name, part);
                        if (group != null) {
                            group.merge(part);
                        }
                    });
                }

                @Override
                public Object result() {
                    Map<@Nullable Object, Object> map = new HashMap<>();
                    groups.forEach((name, group) -> map.put(name, group.result()));
                    map.values().removeIf(value -> value == Flow.NOTHING);
                    return map;
                }
            }
            return Running::new;
        }

        @Override
        public boolean merges() {
            return each.merges();
        }

        @Override
        public String toString() {
            return "group(" + key + "," + (ops.isEmpty() ? "" : ops + ",") + each + ")";
        }
    }
}
