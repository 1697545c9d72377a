package dev.cardea.optimizer.flow;

import static java.util.Objects.requireNonNull;

import dev.cardea.catalog.Kind;
import dev.cardea.draft.EdgeCursor;
import dev.cardea.draft.Rows;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Slots;
import dev.cardea.query.RowFilters;
import dev.cardea.query.VertexCentricQuery;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** Walks each vertex's edges, or seeks some of them if the vertex has many and the plan allows. */
final class HopStage extends Stage {
    /** A seek costs about as much as walking this many edges. */
    private static final int SEEK_COST = 3;

    private static final long[] NO_TARGETS = {};

    private final Hop hop;
    private final Stage input;
    private final Flow flow;
    private final NameList labels;
    private final EdgeCursor cursor;
    private final @Nullable Predicate<ElementRow> test;
    private final @Nullable VertexCentricQuery centric;
    private final Neighbours.@Nullable Listing neighbours;
    private final @Nullable Backlinks backlinks;
    /** The neighbours whose edges are sought one after another, and how many of them have had their turn. */
    private long[] targets = NO_TARGETS;

    private int targetsDone;

    /** Whether to seek among the target's edges, which have been read lately, and not among the vertex's own. */
    private boolean seeksAtTarget;
    /** Later edges are left out, also by a seek that begins after they were made. */
    private long newest;

    private long vertex;
    private long bulk;
    private boolean walking;
    private Rows sought = Rows.NONE;

    HopStage(Hop hop, Stage input, Flow flow) {
        super(input, new Item(hop.output(Shape.VERTEX)));
        this.hop = hop;
        this.input = input;
        this.flow = flow;
        labels = new NameList(flow.names.edgeLabels(), hop.labels());
        cursor = new EdgeCursor(flow.draft);
        test = hop.edges().condition().isAlways()
                ? null
                : RowFilters.of(hop.edges().condition(), Kind.EDGE, flow.names);
        centric = hop.centricQuery(flow.draft);
        neighbours = hop.neighbours() == null ? null : hop.neighbours().open(flow);
        backlinks = neighbours == null ? null : new Backlinks(flow, hop.direction(), labels);
        item.lookahead = part -> {
            if (walking && targetsDone == 0 && !hop.toEdges()) {
                cursor.prefetch(part);
            }
        };
    }

    /** Readies the runs that a walk in a direction reads, for this vertex and its siblings. */
    static void prefetch(Item vertex, Direction direction) {
        if (direction != Direction.IN) {
            vertex.prefetch(Slots.Part.OUTGOING);
        }
        if (direction != Direction.OUT) {
            vertex.prefetch(Slots.Part.INCOMING);
        }
    }

    @Override
    public boolean next() {
        while (true) {
            if (walking ? walk() : takeSought()) {
                return true;
            }
            if (targetsDone < targets.length) {
                openNextTarget();
                continue;
            }
            forget();
            if (!input.next()) {
                return false;
            }
            if (enter(input.item)) {
                return true;
            }
        }
    }

    private void openNextTarget() {
        long target = targets[targetsDone++];
        if (seeksAtTarget) {
            cursor.open(target, hop.direction().opposite(), labels.numbers(), vertex);
        } else {
            cursor.open(vertex, hop.direction(), labels.numbers(), target);
        }
        walking = true;
    }

    private boolean walk() {
        while (cursor.next()) {
            flow.tick();
            if (targetsDone > 0 && cursor.number() > newest) {
                continue;
            }
            if (test == null && !hop.toEdges()) {
                item.setVertex(targetsDone > 0 ? targets[targetsDone - 1] : cursor.neighbour(), bulk);
                return true;
            }
            EdgeRow edge = cursor.row();
            if (test == null || test.test(edge)) {
                show(edge);
                return true;
            }
        }
        return false;
    }

    private boolean takeSought() {
        flow.tick();
        EdgeRow edge = (EdgeRow) sought.next();
        if (edge != null) {
            show(edge);
        }
        return edge != null;
    }

    private void show(EdgeRow edge) {
        if (hop.toEdges()) {
            item.setRow(edge, bulk);
            item.from = vertex;
        } else {
            item.setVertex(edge.otherEnd(vertex), bulk);
        }
    }

    /** Starts on a vertex. True if its only result is known without its edges, and is now the item. */
    private boolean enter(Item start) {
        vertex = start.number;
        bulk = start.bulk;
        long[] known = neighbours == null ? null : neighbours.numbers(0);
        int edges =
                known == null ? Backlinks.UNKNOWN : requireNonNull(backlinks).from(vertex, known);
        if (edges == 0) {
            return false;
        }
        if (known == null || known.length > 1 || edges == Backlinks.UNKNOWN) {
            openEdges(start);
            return false;
        }
        // Of several edges, the caller may remove the second when it gets the first.
        boolean arrived = edges == 1 && test == null && !hop.toEdges();
        if (arrived) {
            item.setVertex(known[0], bulk);
        } else {
            seek(known, true);
        }
        return arrived;
    }

    private void seek(long[] few, boolean atTarget) {
        seeksAtTarget = atTarget;
        targets = few;
        newest = flow.draft.head().numbers().edges().get();
    }

    private void openEdges(Item start) {
        prefetch(start, hop.direction());
        long degree = neighbours == null ? 0 : EdgeCursor.degree(flow.draft, vertex, hop.direction(), labels.numbers());
        long[] few = neighbours == null ? null : neighbours.numbers(degree);
        if (few != null && degree > (long) SEEK_COST * few.length) {
            seek(few, false);
        } else if (centric != null && centric.usesIndexAt(vertex)) {
            sought = centric.edgesOf(vertex);
        } else {
            cursor.open(vertex, hop.direction(), labels.numbers());
            walking = true;
        }
    }

    @Override
    void forget() {
        targets = NO_TARGETS;
        targetsDone = 0;
        if (walking) {
            walking = false;
        } else {
            sought = Rows.NONE;
        }
    }
}
