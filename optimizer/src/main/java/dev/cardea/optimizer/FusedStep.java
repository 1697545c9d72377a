package dev.cardea.optimizer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.Rows;
import dev.cardea.optimizer.flow.Flow;
import dev.cardea.optimizer.flow.Hop;
import dev.cardea.optimizer.flow.Op;
import dev.cardea.optimizer.flow.Reduce;
import dev.cardea.optimizer.flow.SharedReduction;
import dev.cardea.optimizer.flow.Sources;
import dev.cardea.optimizer.flow.Stage;
import dev.cardea.query.Execution;
import dev.cardea.query.SharedScan;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.structure.GraphView;
import dev.cardea.tx.Tx;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.Profiling;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.EmptyTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** Stands in for a run of steps, and makes traversers only of the run's results. */
public final class FusedStep<S, E> extends AbstractStep<S, E> implements Profiling {
    private static final long serialVersionUID = 1L;
    private static final Set<TraverserRequirement> PLAIN =
            EnumSet.of(TraverserRequirement.OBJECT, TraverserRequirement.BULK);

    private static final Set<TraverserRequirement> WITH_SIDE_EFFECTS =
            EnumSet.of(TraverserRequirement.OBJECT, TraverserRequirement.BULK, TraverserRequirement.SIDE_EFFECTS);

    private final transient List<Op> plan;
    private final transient List<Step<?, ?>> replaced;
    private final boolean fromGraph;
    private final Yield yields;

    private transient @Nullable Running running;
    /** Whether it has been reset, and so may now be in another transaction. */
    private boolean rewound;

    private boolean drained;
    /**
     * How its results relate to its input.
     *
     * @param reduced whether it has at most one, which descends from no traverser
     * @param labelledFromBirth whether its labels are those of the step that made them, and not only of later filters
     * @param shortensPaths whether a path through it lacks the results of some of the steps that it stands for
     */
    record Yield(boolean reduced, boolean labelledFromBirth, boolean shortensPaths) implements Serializable {}

    private record Running(Tx tx, Flow flow, Stage last) {}

    /**
     * @param fromGraph whether it takes rows straight from the graph step that starts the traversal, and not traversers
     *
     * @param replaced the steps that it stands for
     */
    FusedStep(
            Traversal.Admin<?, ?> traversal,
            List<Op> plan,
            List<Step<?, ?>> replaced,
            boolean fromGraph,
            Yield yields) {
        super(traversal);
        this.plan = plan;
        this.fromGraph = fromGraph;
        this.yields = yields;
        this.replaced = replaced;
    }

    public List<Op> plan() {
        return Collections.unmodifiableList(plan);
    }

    /** TinkerPop learns of the end by an exception, which costs as much as a whole look-up. */
    @Override
    public boolean hasNext() {
        if (nextEnd == EmptyTraverser.instance()) {
            Traverser.Admin<E> found = poll();
            if (found == null) {
                return false;
            }
            nextEnd = found;
        }
        return true;
    }

    @Override
    protected Traverser.Admin<E> processNextStart() {
        Traverser.Admin<E> found = poll();
        if (found == null) {
            throw FastNoSuchElementException.instance();
        }
        return found;
    }

    /** Adds all the results to a collection, with no traversers made for them. None may have been asked for. */
    @SuppressWarnings("unchecked") // The plan yields what the steps that it stands for would.
    void drainTo(Collection<E> results) {
        for (Running run = advance(); run != null; run = advance()) {
            E result = (E) run.flow.objectOf(run.last.item());
            long bulk = run.last.item().bulk();
            if (bulk == 1) {
                results.add(result);
            } else {
                TraversalHelper.addToCollection(results, result, bulk);
            }
        }
    }

    /** Moves to the next result; null if there is none. */
    private @Nullable Running advance() {
        if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
        Running run = running;
        if (run != null && drained && !rewound && !run.tx.isOpen()) {
            // Only a child that is used again, in another transaction, gets more to do.
            if (fromGraph || !starts.hasNext()) {
                return null;
            }
            run = null;
        }
        if (run == null || (rewound && (fromGraph || run.tx != graph().currentTx()))) {
            run = open();
            running = run;
        } else if (rewound) {
            run.last.rewind();
        }
        rewound = false;
        run.tx.requireOpen();
        boolean found = run.last.next();
        drained = !found || yields.reduced;
        return found ? run : null;
    }

    @SuppressWarnings("unchecked") // The plan yields what the steps that it stands for would.
    private Traverser.@Nullable Admin<E> poll() {
        Running run = advance();
        if (run == null) {
            return null;
        }
        E result = (E) run.flow.objectOf(run.last.item());
        Traverser.Admin<S> head = yields.reduced ? null : (Traverser.Admin<S>) run.flow.head();
        if (head == null) {
            return getTraversal()
                    .getTraverserGenerator()
                    .generate(result, (Step<E, ?>) this, run.last.item().bulk());
        }
        Traverser.Admin<E> traverser = head.split(result, yields.labelledFromBirth ? this : EmptyStep.instance());
        traverser.setBulk(run.last.item().bulk());
        return traverser;
    }

    private GraphView graph() {
        return (GraphView) getTraversal().getGraph().orElseThrow();
    }

    boolean shortensPaths() {
        return yields.shortensPaths;
    }

    private Running open() {
        GraphView graph = graph();
        Tx tx = graph.currentTx();
        Draft draft = tx.draft();
        Flow flow = new Flow(graph, draft);
        if (!fromGraph) {
            return new Running(tx, flow, Op.openAll(plan, Sources.ofVertices(starts, flow), flow));
        }
        return new Running(tx, flow, openOnGraph(graph, draft, flow));
    }

    private Stage openOnGraph(GraphView graph, Draft draft, Flow flow) {
        CardeaGraphStep<?, ?> source = (CardeaGraphStep<?, ?>) getTraversal().getStartStep();
        OptionalLong count =
                plan.size() == 1 && plan.get(0).equals(Reduce.COUNT) ? source.count(draft) : OptionalLong.empty();
        if (count.isPresent()) {
            return Sources.ofValue(count.getAsLong());
        }
        Kind kind = source.query().kind();
        Rows rows = source.rows(graph, draft);
        SharedScan scan = yields.reduced && rows instanceof Execution whole ? whole.shared() : null;
        return scan != null && SharedReduction.suits(plan) && Predicates.runAnywhere(replaced)
                ? SharedReduction.run(plan, kind, scan, flow)
                : Op.openAll(plan, Sources.ofRows(kind, rows, flow), flow);
    }

    @Override
    public void setMetrics(MutableMetrics metrics) {
        List<String> indexes = indexes();
        if (!indexes.isEmpty()) {
            metrics.setAnnotation(ProfiledRows.INDEX, String.join(", ", indexes));
        }
    }

    /** The vertex-centric indexes that serve its hops at vertices with many edges, as of the latest commit. */
    public List<String> indexes() {
        if (!(getTraversal().getGraph().orElse(null) instanceof GraphView graph
                && graph.root().isOpen())) {
            return List.of();
        }
        try (Snapshot snapshot = graph.root().engine().timeline().acquire()) {
            return plan.stream()
                    .map(op -> op instanceof Hop hop ? hop.centricQuery(new Draft(snapshot)) : null)
                    .filter(Objects::nonNull)
                    .map(query -> requireNonNull(query.index()).name())
                    .distinct()
                    .toList();
        }
    }

    @Override
    public Set<TraverserRequirement> getRequirements() {
        // A comparison may name one of a traverser's side effects.
        return !fromGraph
                        && Iterables.any(
                                replaced, step -> step.getRequirements().contains(TraverserRequirement.SIDE_EFFECTS))
                ? WITH_SIDE_EFFECTS
                : PLAIN;
    }

    @Override
    public void reset() {
        super.reset();
        rewound = true;
    }

    @Override
    public FusedStep<S, E> clone() {
        FusedStep<S, E> clone = (FusedStep<S, E>) super.clone();
        clone.running = null;
        return clone;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return super.equals(other)
                && other instanceof FusedStep<?, ?> step
                && plan.toString().equals(step.plan.toString());
    }

    @Override
    public int hashCode() {
        return super.hashCode() ^ plan.toString().hashCode();
    }

    @Override
    public String toString() {
        List<String> indexes = indexes();
        return indexes.isEmpty()
                ? StringFactory.stepString(this, plan)
                : StringFactory.stepString(this, plan, "index " + String.join(", ", indexes));
    }
}
