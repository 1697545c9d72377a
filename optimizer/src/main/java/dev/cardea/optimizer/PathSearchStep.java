package dev.cardea.optimizer;

import com.carrotsearch.hppc.LongArrayList;
import dev.cardea.draft.Draft;
import dev.cardea.optimizer.flow.Sources;
import dev.cardea.optimizer.path.PathSearch;
import dev.cardea.optimizer.path.Route;
import dev.cardea.structure.CardeaVertex;
import dev.cardea.structure.GraphView;
import dev.cardea.tx.Tx;
import java.util.EnumSet;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** Stands in for a {@code repeat()} that looks for simple paths to a goal. */
public final class PathSearchStep<S> extends AbstractStep<S, S> {
    private static final long serialVersionUID = 1L;

    private final transient Route route;
    private transient @Nullable Running running;
    private transient Traverser.@Nullable Admin<S> head;

    /** Whether the head has no path but itself. */
    private boolean startsAlone;

    private record Running(GraphView graph, Tx tx, PathSearch search) {
        boolean hasPath() {
            tx.requireOpen();
            return search.next();
        }
    }

    PathSearchStep(Traversal.Admin<?, ?> traversal, Route route) {
        super(traversal);
        this.route = route;
    }

    @Override
    protected Traverser.Admin<S> processNextStart() {
        while (true) {
            while (head != null && running != null && running.hasPath()) {
                Traverser.Admin<S> found = extend(head, running);
                // What came before the start may hold more than vertices.
                if (startsAlone || found.path().isSimple()) {
                    return found;
                }
            }
            head = null;
            begin(starts.next());
        }
    }

    private void begin(Traverser.Admin<S> start) {
        GraphView graph = (GraphView) getTraversal().getGraph().orElseThrow();
        Tx tx = graph.currentTx();
        if (running == null || running.tx != tx) {
            running = new Running(
                    graph, tx, new PathSearch(tx.draft(), graph.root().engine().queries(), route));
        }
        CardeaVertex vertex = Sources.ownVertex(start.get(), graph);
        startsAlone = start.path().size() == 1;
        if (vertex != null && (startsAlone || start.path().isSimple())) {
            LongArrayList visited = new LongArrayList();
            for (Object earlier : start.path().objects()) {
                if (earlier instanceof CardeaVertex passed) {
                    visited.add(passed.number());
                }
            }
            running.search.begin(vertex.number(), visited.toArray());
            head = start;
        }
    }

    @SuppressWarnings("unchecked") // The loop led from vertices to vertices.
    private Traverser.Admin<S> extend(Traverser.Admin<S> start, Running run) {
        Draft draft = run.tx.draft();
        // This step's labels belong to the last vertex alone, and are added as the traverser leaves.
        Step<Object, Object> unlabelled = EmptyStep.instance();
        Traverser.Admin<Object> traverser = (Traverser.Admin<Object>) start;
        for (int hop = 0; hop < run.search.length(); hop++) {
            if (route.hop().toEdges()) {
                traverser = traverser.split(run.graph.element(draft, run.search.edge(hop)), unlabelled);
            }
            traverser = traverser.split(run.graph.vertex(draft, run.search.vertex(hop)), unlabelled);
        }
        return (Traverser.Admin<S>) traverser;
    }

    @Override
    public Set<TraverserRequirement> getRequirements() {
        return EnumSet.of(TraverserRequirement.PATH, TraverserRequirement.BULK);
    }

    @Override
    public void reset() {
        super.reset();
        head = null;
    }

    @Override
    public PathSearchStep<S> clone() {
        PathSearchStep<S> clone = (PathSearchStep<S>) super.clone();
        clone.running = null;
        return clone;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return super.equals(other)
                && other instanceof PathSearchStep<?> step
                && toString().equals(step.toString());
    }

    @Override
    public int hashCode() {
        return super.hashCode() ^ route.toString().hashCode();
    }

    @Override
    public String toString() {
        return StringFactory.stepString(this, route);
    }
}
