package dev.cardea.optimizer;

import dev.cardea.draft.Draft;
import dev.cardea.draft.Rows;
import dev.cardea.engine.Engine;
import dev.cardea.query.Access;
import dev.cardea.query.Execution;
import dev.cardea.query.GraphCentricQuery;
import dev.cardea.query.Ids;
import dev.cardea.query.RowFilters;
import dev.cardea.snapshot.Snapshot;
import dev.cardea.structure.GraphView;
import dev.cardea.tx.Tx;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.step.Profiling;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** {@code V()} or {@code E()} with the filters, order and range that followed it, answered by the planner's choice. */
public final class CardeaGraphStep<S, E extends Element> extends GraphStep<S, E> implements Profiling {
    private static final long serialVersionUID = 1L;

    private final transient Selection selection;
    private final boolean writes;
    private transient @Nullable MutableMetrics metrics;

    /** @param writes whether later steps may change the elements, and so must not start before they are all sorted */
    CardeaGraphStep(GraphStep<S, E> original, Selection selection, boolean writes) {
        super(original.getTraversal(), original.getReturnClass(), original.isStartStep());
        this.ids = original.getIds();
        this.parameters = original.getParameters();
        this.selection = selection;
        this.writes = writes;
        setIteratorSupplier(this::elements);
    }

    /** What it asks of the engine. */
    public GraphCentricQuery query() {
        return selection.query();
    }

    /** The access that it would use on the latest commit. */
    public Access plan() {
        Engine engine = graph().root().engine();
        try (Snapshot snapshot = engine.timeline().acquire()) {
            return ids.length > 0
                    ? new Access.ByIds(Set.of())
                    : engine.queries().plan(new Draft(snapshot), query());
        }
    }

    private Iterator<E> elements() {
        GraphView graph = graph();
        Tx tx = graph.currentTx();
        return graph.iterator(tx, returnClass, rows(graph, tx.draft()));
    }

    Rows rows(GraphView graph, Draft draft) {
        if (isStart) {
            draft.heap().restart();
        }
        GraphCentricQuery query = query();
        Rows rows;
        if (ids.length > 0) {
            rows = Ids.findAll(draft, query.kind(), ids);
            rows = query.condition().isAlways()
                    ? rows
                    : rows.filter(RowFilters.of(
                            query.condition(), query.kind(), draft.catalog().names()));
            rows = selection.isSliced() ? Rows.skip(Rows.limit(rows, query.limit()), selection.skip()) : rows;
        } else {
            Execution execution = graph.root().engine().queries().run(draft, query, selection.skip());
            rows = metrics == null ? execution : ProfiledRows.of(execution, metrics);
        }
        return query.order().isEmpty() ? rows : Rows.current(draft, writes ? Rows.drained(rows) : rows);
    }

    /** How many rows there are, if the maintained counts or an index can tell. */
    OptionalLong count(Draft draft) {
        return ids.length > 0 || selection.isSliced() || !query().order().isEmpty()
                ? OptionalLong.empty()
                : graph().root().engine().queries().count(draft, query());
    }

    private GraphView graph() {
        return (GraphView) getTraversal().getGraph().orElseThrow();
    }

    @Override
    public void setMetrics(MutableMetrics profile) {
        metrics = profile;
    }

    @Override
    @SuppressWarnings("unchecked") // A clone has its original's class.
    public CardeaGraphStep<S, E> clone() {
        CardeaGraphStep<S, E> clone = (CardeaGraphStep<S, E>) super.clone();
        clone.metrics = null;
        clone.setIteratorSupplier(clone::elements);
        return clone;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return super.equals(other) && other instanceof CardeaGraphStep<?, ?> step && selection.equals(step.selection);
    }

    @Override
    public int hashCode() {
        return super.hashCode() ^ selection.hashCode();
    }

    @Override
    public String toString() {
        List<Object> parts = new ArrayList<>(List.of(query().kind().noun()));
        if (ids.length > 0) {
            parts.add(Arrays.toString(ids));
        }
        parts.addAll(selection.describe());
        if (ids.length == 0
                && getTraversal().getGraph().orElse(null) instanceof GraphView graph
                && graph.root().isOpen()) {
            parts.add(plan());
        }
        return StringFactory.stepString(this, parts.toArray());
    }
}
