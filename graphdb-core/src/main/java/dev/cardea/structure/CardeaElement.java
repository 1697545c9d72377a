package dev.cardea.structure;

import com.google.common.collect.ImmutableSet;
import dev.cardea.catalog.Dictionary;
import dev.cardea.draft.Draft;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.tx.Tx;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** A handle on a vertex or an edge. Reading a removed one finds nothing; writing to it throws. */
public abstract sealed class CardeaElement implements Element permits CardeaVertex, CardeaEdge {
    final GraphView graph;

    CardeaElement(GraphView graph) {
        this.graph = graph;
    }

    /** The internal number. */
    public abstract long number();

    /** The element's state in a draft, or null if it is not there. */
    public abstract @Nullable ElementRow rowIn(Draft draft);

    /** A handle on the same element that resolves in another view of the graph. */
    abstract CardeaElement in(GraphView view);

    /** The transaction in which this handle is resolved now. */
    public final Tx tx() {
        return graph.elementTx();
    }

    @Override
    public final GraphView graph() {
        return graph;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // TinkerPop's signature.
    public final <V> V value(String key) {
        Draft draft = tx().draft();
        ElementRow row = present(rowIn(draft));
        int field = onlyField(draft, row, key);
        if (field == Fields.NONE) {
            throw Property.Exceptions.propertyDoesNotExist(this, key);
        }
        return (V) row.value(field);
    }

    @Override
    @SuppressWarnings("unchecked") // The caller says what it stored.
    public final <V> Iterator<V> values(@Nullable String... keys) {
        return read(keys, (row, field, key) -> (V) row.value(field));
    }

    @Override
    public final Set<String> keys() {
        return ImmutableSet.copyOf(read(new String[0], (row, field, key) -> key));
    }

    @Override
    public final void remove() {
        Tx tx = tx();
        tx.write(writes -> {
            ElementRow row = rowIn(tx.draft());
            if (row != null) {
                remember(writes.remove(row));
            }
            return this;
        });
    }

    /** Hears of the last state of the element, which is about to be unreadable. */
    void remember(ElementRow row) {}

    /** Makes something of a field. */
    interface FieldReader<R> {
        R read(ElementRow row, int field, String key);
    }

    /** Something for each property with one of the keys, or with any key if none is given. */
    final <R> Iterator<R> read(@Nullable String[] keys, FieldReader<R> reader) {
        Draft draft = tx().draft();
        ElementRow row = rowIn(draft);
        if (row == null) {
            return Collections.emptyIterator();
        }
        List<R> found = new ArrayList<>(keys.length == 0 ? 8 : keys.length);
        Dictionary names = draft.catalog().names().keys();
        int[] wanted = names.findAll(keys);
        byte[] bytes = row.bytes();
        for (int field = row.start(); field < row.end(); field = Fields.after(bytes, field)) {
            int key = Fields.key(bytes, field);
            if (Fields.isAmong(key, wanted)) {
                found.add(reader.read(row, field, names.name(key)));
            }
        }
        return found.iterator();
    }

    /** The field with a key, or {@link Fields#NONE}. */
    static int onlyField(Draft draft, ElementRow row, @Nullable String name) {
        return row.only(draft.catalog().names().keys().find(name), name);
    }

    final <R extends ElementRow> R present(@Nullable R row) {
        if (row == null) {
            throw removed(this instanceof Vertex ? Vertex.class : Edge.class, id());
        }
        return row;
    }

    /** In the words of TinkerPop's reference graph, which its suites and its users look for. */
    static IllegalStateException removed(Class<? extends Element> type, Object id) {
        return new IllegalStateException(type.getSimpleName() + " with id " + id + " was removed.");
    }

    @Override
    @SuppressWarnings("EqualsDoesntCheckParameterClass")
    public final boolean equals(@Nullable Object other) {
        boolean sameNumber = other instanceof CardeaElement element
                && element.number() == number()
                && element.graph == graph
                && element instanceof Vertex == this instanceof Vertex;
        return sameNumber || ElementHelper.areEqual(this, other);
    }

    @Override
    public final int hashCode() {
        return id().hashCode();
    }
}
