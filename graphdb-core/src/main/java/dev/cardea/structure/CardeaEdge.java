package dev.cardea.structure;

import com.google.common.collect.Iterators;
import dev.cardea.draft.Draft;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexRow;
import dev.cardea.tx.Tx;
import java.util.Iterator;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** A handle on an edge. */
public final class CardeaEdge extends CardeaElement implements Edge {
    private static final long NO_COMMIT = 0;

    /** Some state that the edge has had, for its id, label and ends, which never change. */
    private final EdgeRow known;
    /** The commit whose state that is, if it is any's. */
    private final long knownAt;

    private final @Nullable VertexRow out;
    private final @Nullable VertexRow in;

    CardeaEdge(GraphView graph, Draft draft, EdgeRow row) {
        this(
                graph,
                row,
                draft.revision() == 0 ? draft.base().sequence() : NO_COMMIT,
                CardeaVertex.rowForId(draft, row.out()),
                CardeaVertex.rowForId(draft, row.in()));
    }

    CardeaEdge(GraphView graph, EdgeRow created, VertexRow out, VertexRow in) {
        this(graph, created, NO_COMMIT, out, in);
    }

    private CardeaEdge(GraphView graph, EdgeRow known, long knownAt, @Nullable VertexRow out, @Nullable VertexRow in) {
        super(graph);
        this.known = known;
        this.knownAt = knownAt;
        this.out = out;
        this.in = in;
    }

    @Override
    public long number() {
        return known.number();
    }

    @Override
    public @Nullable EdgeRow rowIn(Draft draft) {
        return draft.revision() == 0 && draft.base().sequence() == knownAt ? known : draft.edge(known);
    }

    @Override
    CardeaEdge in(GraphView view) {
        return new CardeaEdge(view, known, knownAt, out, in);
    }

    @Override
    public Object id() {
        return known.id();
    }

    @Override
    public String label() {
        return graph.names().edgeLabels().name(known.label());
    }

    @Override
    public Vertex outVertex() {
        return new CardeaVertex(graph, known.out(), out);
    }

    @Override
    public Vertex inVertex() {
        return new CardeaVertex(graph, known.in(), in);
    }

    @Override
    public Iterator<Vertex> vertices(Direction direction) {
        return switch (direction) {
            case OUT -> Iterators.singletonIterator(outVertex());
            case IN -> Iterators.singletonIterator(inVertex());
            case BOTH -> Iterators.forArray(outVertex(), inVertex());
        };
    }

    @Override
    public <V> Property<V> property(String key, @Nullable V value) {
        Tx tx = tx();
        return tx.write(writes -> {
            Draft draft = tx.draft();
            EdgeRow row = writes.put(present(rowIn(draft)), key, value);
            int field = onlyField(draft, row, key);
            return field == Fields.NONE ? Property.empty() : new CardeaProperty<>(this, key, row.value(field));
        });
    }

    @Override
    public <V> Iterator<Property<V>> properties(@Nullable String... keys) {
        return read(keys, (row, field, key) -> new CardeaProperty<>(this, key, row.value(field)));
    }

    @Override
    public String toString() {
        return StringFactory.edgeString(this);
    }
}
