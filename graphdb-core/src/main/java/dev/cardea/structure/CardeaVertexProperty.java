package dev.cardea.structure;

import dev.cardea.catalog.Dictionary;
import dev.cardea.draft.Draft;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import dev.cardea.tx.Tx;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** A property of a vertex. Its key, value and id never change; its meta-properties are read from the transaction. */
final class CardeaVertexProperty<V> implements VertexProperty<V> {
    private final CardeaVertex vertex;
    private final String key;
    private final VertexField known;

    CardeaVertexProperty(CardeaVertex vertex, String key, VertexField known) {
        this.vertex = vertex;
        this.key = key;
        this.known = known;
    }

    CardeaVertexProperty<V> in(GraphView view) {
        return new CardeaVertexProperty<>(vertex.in(view), key, known);
    }

    @Override
    public Object id() {
        return known.id();
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    @SuppressWarnings("unchecked") // The caller says what it stored.
    public V value() {
        return (V) known.value();
    }

    @Override
    public boolean isPresent() {
        return true;
    }

    @Override
    public Vertex element() {
        return vertex;
    }

    @Override
    public <U> Property<U> property(String name, @Nullable U value) {
        Tx tx = vertex.tx();
        return tx.write(writes -> {
            VertexRow row = vertex.rowIn(tx.draft());
            int field = fieldIn(row);
            if (row == null || field == Fields.NONE) {
                throw CardeaElement.removed(VertexProperty.class, id());
            }
            Iterator<Property<U>> written = read(tx.draft(), writes.putMeta(row, field, name, value), name);
            return written.hasNext() ? written.next() : Property.empty();
        });
    }

    @Override
    public <U> Iterator<Property<U>> properties(@Nullable String... names) {
        Draft draft = vertex.tx().draft();
        VertexRow row = vertex.rowIn(draft);
        int field = fieldIn(row);
        return row == null || field == Fields.NONE
                ? Collections.emptyIterator()
                : read(draft, VertexField.read(row.bytes(), field).meta(), names);
    }

    private <U> Iterator<Property<U>> read(Draft draft, byte[] meta, @Nullable String... names) {
        Dictionary keys = draft.catalog().names().keys();
        int[] wanted = keys.findAll(names);
        List<Property<U>> found = new ArrayList<>();
        for (int field = 0; field < meta.length; field = Fields.after(meta, field)) {
            if (Fields.isAmong(Fields.key(meta, field), wanted)) {
                found.add(new CardeaProperty<>(this, keys.name(Fields.key(meta, field)), Fields.value(meta, field)));
            }
        }
        return found.iterator();
    }

    @Override
    public void remove() {
        Tx tx = vertex.tx();
        tx.write(writes -> {
            VertexRow row = vertex.rowIn(tx.draft());
            int field = fieldIn(row);
            return row == null || field == Fields.NONE ? this : writes.remove(row, field);
        });
    }

    private int fieldIn(@Nullable VertexRow row) {
        return row == null ? Fields.NONE : VertexField.find(row, known.key(), id());
    }

    /** Users may give two vertices' properties the same id, and a traversal must not take those for one. */
    @Override
    @SuppressWarnings("EqualsDoesntCheckParameterClass")
    public boolean equals(@Nullable Object other) {
        return ElementHelper.areEqual(this, other)
                && !(other instanceof CardeaVertexProperty<?> property
                        && !(key.equals(property.key) && vertex.equals(property.vertex)));
    }

    @Override
    public int hashCode() {
        return id().hashCode();
    }

    @Override
    public String toString() {
        return StringFactory.propertyString(this);
    }
}
