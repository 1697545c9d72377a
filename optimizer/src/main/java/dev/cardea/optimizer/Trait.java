package dev.cardea.optimizer;

import dev.cardea.structure.ArgumentStrategy;
import dev.cardea.structure.GraphView;
import java.util.Arrays;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.VertexComputing;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValueHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.PathProcessor;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.CoinStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.SampleGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IoStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.ProfileSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TreeSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.RequirementsStep;

/** Something about a step that limits what may be done to the traversal around it. */
enum Trait {
    /** It reads the path, so every step must go on adding to that. */
    READS_PATH,
    /** It reads labels, the path or the sack. */
    LOOKS_BACK,
    /** It writes, draws at random or gathers a side effect, so it matters how often and when it is run. */
    IMPURE,
    /** It does not do for one traverser with bulk what it does for that many equal ones. */
    MINDS_BULK,
    /** It changes the graph, or may. */
    WRITES,
    /** It may bring in elements of another graph. */
    FOREIGN,
    /** {@link ArgumentStrategy} may change it. */
    UNSETTLED,
    /** It makes TinkerPop keep paths, and so keeps traversers apart that would be merged without it. */
    ASKS_FOR_OTHER_END,
    ORDERS,
    PROFILES,
    GROUPS,
    /** It stands for a step with variables. */
    PLACEHOLDER,
    /** It has a predicate that {@link ByInstantStrategy} may extend. */
    COMPARES,
    LOOPS,
    /** It is a loop that has no fixed number of rounds. */
    OPEN_LOOP,
    /** It has a label that TinkerPop's standard verification takes away. */
    HIDDEN_LABEL,
    NEEDS_EVERY_STRATEGY,
    /** It has child traversals. */
    PARENT;

    private static final ClassValue<Integer> OF_CLASS = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            boolean opaque = isAny(type, LambdaHolder.class)
                    || !(type.getName().startsWith("org.apache.tinkerpop.")
                            || type.getPackageName().equals(GraphView.class.getPackageName()));

            boolean writes = opaque || isAny(type, Mutating.class, CallStepContract.class, IoStep.class);
            boolean mindsBulk = writes
                    || isAny(type, CoinStep.class, SampleGlobalStep.class, RequirementsStep.class, SackValueStep.class);
            boolean profiles = isAny(type, ProfileSideEffectStep.class);
            return READS_PATH.when(opaque
                            || isAny(
                                    type,
                                    PathStep.class,
                                    PathFilterStep.class,
                                    TreeStep.class,
                                    TreeSideEffectStep.class,
                                    RequirementsStep.class))
                    | IMPURE.when(
                            mindsBulk || (!profiles && isAny(type, SideEffectStep.class, SideEffectCapable.class)))
                    | LOOKS_BACK.when(type != DedupGlobalStep.class
                            && isAny(type, Scoping.class, PathProcessor.class, SackStep.class, SackValueStep.class))
                    | MINDS_BULK.when(mindsBulk)
                    | WRITES.when(writes)
                    | FOREIGN.when(opaque || isAny(type, CallStepContract.class))
                    | UNSETTLED.when(isAny(type, Mutating.class, IoStep.class))
                    | ORDERS.when(isAny(type, OrderGlobalStep.class, OrderLocalStep.class))
                    | PROFILES.when(profiles)
                    | GROUPS.when(isAny(type, Grouping.class))
                    | PLACEHOLDER.when(isAny(type, GValueHolder.class) && type != HasStep.class)
                    | COMPARES.when(ByInstantStrategy.concerns(type))
                    | LOOPS.when(isAny(type, RepeatStep.class))
                    | NEEDS_EVERY_STRATEGY.when(profiles || isAny(type, VertexComputing.class))
                    | PARENT.when(isAny(type, TraversalParent.class));
        }
    };

    /** The traits of every step of a class, as {@link #bit()}s. */
    static int ofClass(Class<?> type) {
        return OF_CLASS.get(type);
    }

    @SuppressWarnings("EnumOrdinal") // Bits, because every step of every traversal is surveyed.
    int bit() {
        return 1 << ordinal();
    }

    int when(boolean holds) {
        return holds ? bit() : 0;
    }

    private static boolean isAny(Class<?> type, Class<?>... kinds) {
        return Arrays.stream(kinds).anyMatch(kind -> kind.isAssignableFrom(type));
    }
}
