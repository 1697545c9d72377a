package dev.cardea.structure;

import dev.cardea.catalog.Kind;
import dev.cardea.draft.Draft;
import dev.cardea.draft.EdgeCursor;
import dev.cardea.draft.ElementChange;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Slots;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import dev.cardea.query.Ids;
import dev.cardea.tx.Tx;
import java.util.Iterator;
import java.util.function.BiFunction;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** A handle on a vertex. */
public final class CardeaVertex extends CardeaElement implements Vertex {
    private final long number;
    /** Some state that the vertex has had, for its id and label, which never change. Null only if the number is the id. */
    private @Nullable VertexRow known;

    private @Nullable Object id;

    CardeaVertex(GraphView graph, long number, @Nullable VertexRow known) {
        super(graph);
        this.number = number;
        this.known = known;
    }

    /** What a handle needs to tell its id without a transaction: nothing, unless users have chosen ids. */
    static @Nullable VertexRow rowForId(Draft draft, long number) {
        if (draft.revision() == 0 && draft.head().vertices().userIds() == 0) {
            return null;
        }
        ElementChange change = draft.changeOf(Kind.VERTEX, number);
        if (change != null) {
            return (VertexRow) change.element();
        }
        return draft.head().vertices().userIds() == 0 ? null : draft.vertex(number);
    }

    @Override
    public long number() {
        return number;
    }

    @Override
    public @Nullable VertexRow rowIn(Draft draft) {
        return draft.vertex(number);
    }

    @Override
    CardeaVertex in(GraphView view) {
        return new CardeaVertex(view, number, known);
    }

    @Override
    public Object id() {
        Object found = id;
        if (found == null) {
            VertexRow row = known;
            found = row == null ? Long.valueOf(number) : row.id();
            id = found;
        }
        return found;
    }

    @Override
    public String label() {
        VertexRow row = known;
        if (row == null) {
            Draft draft = tx().draft();
            ElementChange change = draft.changeOf(Kind.VERTEX, number);
            row = present(change == null ? rowIn(draft) : (VertexRow) change.element());
            known = row;
        }
        return graph.names().vertexLabels().name(row.label());
    }

    @Override
    void remember(ElementRow row) {
        known = (VertexRow) row;
    }

    @Override
    public Edge addEdge(String label, @Nullable Vertex inVertex, @Nullable Object... keyValues) {
        if (inVertex == null) {
            throw Graph.Exceptions.argumentCanNotBeNull("inVertex");
        }
        CardeaVertex own = inVertex instanceof CardeaVertex other && other.graph.root() == graph.root() ? other : null;
        // A transaction that was asked for by name counts for more than the thread's.
        GraphView view = own != null && !graph.isBound() && own.graph.isBound() ? own.graph : graph;
        Tx tx = view.elementTx();
        return tx.write(writes -> {
            Draft draft = tx.draft();
            VertexRow out = present(rowIn(draft));
            VertexRow in = own != null ? own.rowIn(draft) : (VertexRow) Ids.find(draft, Kind.VERTEX, inVertex.id());
            if (in == null) {
                throw removed(Vertex.class, inVertex.id());
            }
            return new CardeaEdge(view, writes.addEdge(label, out, in, view.asWritten(keyValues)), out, in);
        });
    }

    @Override
    public <V> VertexProperty<V> property(String key) {
        Draft draft = tx().draft();
        VertexRow row = rowIn(draft);
        int field = row == null ? Fields.NONE : onlyField(draft, row, key);
        return row == null || field == Fields.NONE
                ? VertexProperty.empty()
                : new CardeaVertexProperty<>(this, key, VertexField.read(row.bytes(), field));
    }

    @Override
    public <V> VertexProperty<V> property(String key, @Nullable V value, @Nullable Object... meta) {
        return property(null, key, value, meta);
    }

    @Override
    public <V> VertexProperty<V> property(
            VertexProperty.@Nullable Cardinality cardinality, String key, @Nullable V value, @Nullable Object... meta) {
        Tx tx = tx();
        return tx.write(writes -> {
            Draft draft = tx.draft();
            VertexField field = writes.put(
                    present(rowIn(draft)),
                    cardinality == null ? graph.cardinality(draft.catalog(), key) : cardinality,
                    key,
                    value,
                    meta);
            return field == null ? VertexProperty.empty() : new CardeaVertexProperty<>(this, key, field);
        });
    }

    @Override
    public <V> Iterator<VertexProperty<V>> properties(@Nullable String... keys) {
        return read(
                keys, (row, field, key) -> new CardeaVertexProperty<>(this, key, VertexField.read(row.bytes(), field)));
    }

    @Override
    public Iterator<Edge> edges(Direction direction, @Nullable String... labels) {
        return walk(direction, labels, (draft, edges) -> new CardeaEdge(graph, draft, edges.row()));
    }

    @Override
    public Iterator<Vertex> vertices(Direction direction, @Nullable String... labels) {
        return walk(direction, labels, (draft, edges) -> graph.vertex(draft, edges.neighbour()));
    }

    private <E> Iterator<E> walk(
            Direction direction, @Nullable String[] labels, BiFunction<Draft, EdgeCursor, E> handle) {
        Tx tx = tx();
        Draft opening = tx.draft();
        EdgeCursor edges = new EdgeCursor(opening)
                .open(number, direction, opening.catalog().names().edgeLabels().findAll(labels));
        return new TxIterator<>(tx, draft -> {
            if (!edges.next()) {
                return null;
            }
            if (draft.head().vertices().userIds() > 0) {
                edges.prefetch(Slots.Part.ROW);
            }
            return handle.apply(draft, edges);
        });
    }

    @Override
    public String toString() {
        return StringFactory.vertexString(this);
    }
}
