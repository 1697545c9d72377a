package dev.cardea.optimizer.translate;

import dev.cardea.optimizer.flow.Apply;
import dev.cardea.optimizer.flow.Check;
import dev.cardea.optimizer.flow.Distinct;
import dev.cardea.optimizer.flow.Ends;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Keep;
import dev.cardea.optimizer.flow.Modulator;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Ordering;
import dev.cardea.optimizer.flow.PropertyMap;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.Reduction;
import dev.cardea.optimizer.flow.Shape;
import dev.cardea.optimizer.flow.Slice;
import dev.cardea.optimizer.flow.ValuesOf;
import dev.cardea.optimizer.rule.Gathering;
import dev.cardea.optimizer.rule.Rule;
import dev.cardea.optimizer.rule.Seeking;
import dev.cardea.query.ByInstant;
import dev.cardea.query.Condition;
import dev.cardea.query.GraphCentricQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ValueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConstantStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LabelStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Reads steps as ops, one after another, keeping track of what the items are. */
public final class Translator {
    private final List<Op> ops = new ArrayList<>(4);
    private Context context;
    private Shape shape;

    private boolean ordered;
    /** Whether the items are edges that know the vertex which they were reached from. */
    private boolean reached;

    /**
     * What the surroundings of a run allow.
     *
     * @param gathers whether equal items may be merged into bulk
     * @param pure whether nothing in the traversal writes
     * @param visible says whether a label or a side effect can be read from the traverser that the run starts from
     * @param memory null unless it is a {@link ClosedRun}
     */
    public record Context(
            boolean gathers,
            boolean pure,
            Predicate<String> visible,
            @Nullable Memory memory) {
        public Context(boolean gathers, boolean pure, Predicate<String> visible) {
            this(gathers, pure, visible, null);
        }

        /** For steps that see no labels and no sack. */
        Context blind() {
            return new Context(gathers, pure, key -> false);
        }
    }

    public Translator(Shape input, Context context) {
        this.shape = input;
        this.context = context;
    }

    /** The ops that do what a step does, or null. They count only once they are {@link #append appended}. */
    public @Nullable List<Op> read(Step<?, ?> step) {
        if (step.getClass() == IdentityStep.class) {
            return List.of();
        }
        if (step.getClass() == RepeatStep.class) {
            return Loops.read((RepeatStep<?>) step, this);
        }
        Op op = shape == Shape.VALUE ? null : readElementStep(step);
        op = op != null ? op : readAnyStep(step);
        op = op != null ? op : Forks.read(step, this);
        Memory memory = context.memory();
        op = op != null || memory == null ? op : new Recalls(memory, this).readAnywhere(step);
        return op == null ? null : List.of(op);
    }

    public void append(List<Op> more) {
        for (int i = 0; i < more.size(); i++) {
            Op op = more.get(i);
            ops.add(op);
            shape = op.output(shape);
            ordered |= op.orders();
            reached = op.isFilter() ? reached : op instanceof Hop && shape == Shape.EDGE;
            if (op instanceof Reduce && context.memory() != null) {
                // Its result starts afresh.
                context = context.blind();
            }
        }
    }

    /**
     * The appended ops, rewritten.
     *
     * @param dearAfter whether what follows them does much work for each result
     */
    public List<Op> plan(boolean dearAfter) {
        if (ops.size() < 2 && !dearAfter) {
            return ops;
        }
        Rule.applyAll(ops);
        Seeking.insert(ops, context.pure());
        if (context.gathers()) {
            Gathering.insert(ops, dearAfter);
        }
        return ops;
    }

    private @Nullable Op readElementStep(Step<?, ?> step) {
        Class<?> type = step.getClass();
        if (type == VertexStep.class) {
            VertexStep<?> hop = (VertexStep<?>) step;
            return shape == Shape.VERTEX && hop.getEdgeLabels() != null
                    ? Hop.of(hop.getDirection(), hop.getEdgeLabels(), hop.returnsEdge())
                    : null;
        }
        if (type == PropertiesStep.class) {
            PropertiesStep<?> values = (PropertiesStep<?>) step;
            return values.getReturnType() == PropertyType.VALUE && values.getPropertyKeys() != null
                    ? new ValuesOf(values.getPropertyKeys())
                    : null;
        }
        if (type == EdgeVertexStep.class) {
            return shape == Shape.EDGE ? new Ends(((EdgeVertexStep) step).getDirection()) : null;
        }
        if (type == EdgeOtherVertexStep.class) {
            return reached ? new Ends(null) : null;
        }
        if (type == IdStep.class || type == LabelStep.class) {
            return new Apply(type == IdStep.class ? Modulator.Token.ID : Modulator.Token.LABEL);
        }
        if (type == ElementMapStep.class) {
            return new Apply(new PropertyMap(((ElementMapStep<?, ?>) step).getPropertyKeys(), true, true, true));
        }
        if (type == PropertyMapStep.class) {
            PropertyMapStep<?, ?> map = (PropertyMapStep<?, ?>) step;
            int tokens = map.getIncludedTokens();
            boolean plain = map.getReturnType() == PropertyType.VALUE
                    && map.getLocalChildren().isEmpty();
            return plain
                    ? new Apply(new PropertyMap(
                            map.getPropertyKeys(),
                            (tokens & WithOptions.ids) != 0,
                            (tokens & WithOptions.labels) != 0,
                            false))
                    : null;
        }
        if (type == WherePredicateStep.class) {
            return readComparison((WherePredicateStep<?>) step);
        }
        Condition condition = Conditions.of(step);
        return condition == null ? null : new Keep(new Check.OfRow(condition));
    }

    @SuppressWarnings("unchecked") // Gremlin puts any value to any predicate.
    private @Nullable Op readComparison(WherePredicateStep<?> step) {
        P<@Nullable Object> predicate =
                (P<@Nullable Object>) step.getPredicate().orElseThrow();
        if (predicate.getClass() != P.class
                || step.getStartKey().isPresent()
                || !step.getLocalChildren().isEmpty()) {
            return null;
        }
        String key = step.getScopeKeys().iterator().next();
        return context.visible().test(key) ? new Keep(new Check.Against(predicate.getBiPredicate(), key, step)) : null;
    }

    @SuppressWarnings("unchecked") // Gremlin puts any value to any predicate.
    private @Nullable Op readAnyStep(Step<?, ?> step) {
        Class<?> type = step.getClass();
        if (type == RangeGlobalStep.class) {
            RangeGlobalStep<?> range = (RangeGlobalStep<?>) step;
            long high = range.getHighRange();
            return range.getLowRange() < 0 || high < -1
                    ? null
                    : new Slice(range.getLowRange(), high == -1 ? GraphCentricQuery.NO_LIMIT : high);
        }
        if (type == DedupGlobalStep.class) {
            Modulator by = ((DedupGlobalStep<?>) step).getScopeKeys().isEmpty()
                    ? onlyModulatorOf((TraversalParent) step)
                    : null;
            return by == null ? null : new Distinct(by);
        }
        if (type == OrderGlobalStep.class) {
            return readOrder((OrderGlobalStep<?, ?>) step);
        }
        if (type == IsStep.class) {
            return new Keep(new Check.Is((P<@Nullable Object>) ByInstant.extend(((IsStep<?>) step).getPredicate())));
        }
        if (type == TraversalFilterStep.class
                || type == NotStep.class
                || type == OrStep.class
                || type == AndStep.class) {
            List<Check> parts = Nulls.mapAll(((TraversalParent) step).getLocalChildren(), this::checkOf);
            if (parts == null) {
                return null;
            }
            return new Keep(
                    type == NotStep.class
                            ? new Check.Not(parts.get(0))
                            : parts.size() == 1 ? parts.get(0) : new Check.Several(type == AndStep.class, parts));
        }
        if (type == ConstantStep.class) {
            Object constant = ((ConstantStep<?, ?>) step).getConstant();
            return constant == null ? null : new Apply(new Modulator.Constant(constant));
        }
        if (type == ProjectStep.class) {
            return readProjection((ProjectStep<?, ?>) step);
        }
        if (type == TraversalMapStep.class) {
            Traversal.Admin<?, ?> child =
                    ((TraversalMapStep<?, ?>) step).getLocalChildren().get(0);
            Modulator modulator = Steps.hasSteps(child) ? null : modulatorOf(child);
            return modulator == null || modulator == Modulator.Token.SELF ? null : new Apply(modulator);
        }
        Reduction reduction = Reductions.read(step, this);
        return reduction == null ? null : new Reduce(reduction);
    }

    private @Nullable Op readOrder(OrderGlobalStep<?, ?> step) {
        List<Modulator> by = Nulls.mapAll(step.getComparators(), pair -> modulatorOf(pair.getValue0()));
        List<Boolean> descending = Nulls.mapAll(step.getComparators(), pair -> {
            Object order = pair.getValue1();
            return (order == Order.asc || order == Order.desc) ? Boolean.valueOf(order == Order.desc) : null;
        });
        return by == null || descending == null ? null : new Ordering(by, descending, GraphCentricQuery.NO_LIMIT);
    }

    private @Nullable Op readProjection(ProjectStep<?, ?> step) {
        List<Modulator> ring = Nulls.mapAll(step.getLocalChildren(), this::modulatorOf);
        if (ring == null) {
            return null;
        }
        List<Modulator> parts = new ArrayList<>();
        for (int i = 0; i < step.getProjectKeys().size(); i++) {
            parts.add(ring.isEmpty() ? Modulator.Token.SELF : ring.get(i % ring.size()));
        }
        return new Apply(new Modulator.Projection(step.getProjectKeys(), parts));
    }

    @Nullable
    Modulator onlyModulatorOf(TraversalParent step) {
        List<Traversal.Admin<Object, Object>> children = step.getLocalChildren();
        return children.isEmpty() ? Modulator.Token.SELF : modulatorOf(children.get(0));
    }

    @Nullable
    Modulator modulatorOf(Traversal.Admin<?, ?> child) {
        if (Steps.hasSteps(child)) {
            List<Op> plan = planOf(child);
            return plan == null ? null : Modulator.of(plan);
        }
        if (!(child instanceof AbstractLambdaTraversal<?, ?> function) || function.getBypassTraversal() != null) {
            return null;
        }
        if (child instanceof IdentityTraversal) {
            return Modulator.Token.SELF;
        }
        if (shape != Shape.VALUE && child instanceof TokenTraversal<?, ?> token) {
            return token.getToken() == T.id
                    ? Modulator.Token.ID
                    : token.getToken() == T.label ? Modulator.Token.LABEL : null;
        }
        return shape != Shape.VALUE && child instanceof ValueTraversal<?, ?> value && value.getPropertyKey() != null
                ? new Modulator.OnlyValue(value.getPropertyKey())
                : null;
    }

    private @Nullable Check checkOf(Traversal.Admin<?, ?> child) {
        List<Op> plan = planOf(child);
        return plan == null ? null : Check.of(plan);
    }

    @Nullable
    List<Op> planOf(Traversal.Admin<?, ?> child) {
        Translator inner = forChild();
        return inner.appendChild(child, true) ? inner.plan(false) : null;
    }

    /** For a child that ends in a step which TinkerPop has added. */
    @Nullable
    List<Op> planOfAllButLast(Traversal.Admin<?, ?> child) {
        Translator inner = forChild();
        return inner.appendAllButLast(child) ? inner.plan(false) : null;
    }

    private Translator forChild() {
        Translator inner = new Translator(shape, context);
        inner.reached = reached;
        return inner;
    }

    Shape shape() {
        return shape;
    }

    Context context() {
        return context;
    }

    /** Whether one of the appended ops orders. */
    public boolean isOrdered() {
        return ordered;
    }

    /** Whether nothing minds in which order the present items come, or how they are bulked. */
    boolean mayRearrange() {
        return context.gathers() && !ordered;
    }

    /** A live view. */
    List<Op> ops() {
        return ops;
    }

    boolean appendAllButLast(Traversal.Admin<?, ?> child) {
        return appendChild(child, false);
    }

    private boolean appendChild(Traversal.Admin<?, ?> child, boolean withLast) {
        Step<?, ?> first = Steps.plainStartOf(child);
        for (Step<?, ?> step = first;
                step != null && (withLast || Steps.after(step) != null);
                step = Steps.after(step)) {
            if (!append(step)) {
                return false;
            }
        }
        return first != null;
    }

    /** False if it does not know the step. */
    boolean append(Step<?, ?> step) {
        List<Op> more = read(step);
        if (more != null) {
            append(more);
        }
        return more != null;
    }
}
