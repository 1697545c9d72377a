package dev.cardea.tx;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.SchemaViolationException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.Kind;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.draft.EdgeCursor;
import dev.cardea.draft.ElementChange;
import dev.cardea.draft.Peers;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** Adds, changes and removes elements. Each method checks everything first, and changes nothing if it throws. */
public final class Writes {
    private final Draft draft;
    private final Catalog catalog;
    private final WriteRules rules;

    Writes(Draft draft, WriteRules rules) {
        this.draft = draft;
        this.catalog = draft.catalog();
        this.rules = rules;
    }

    /** An undeclared key that comes several times keeps every value. */
    public VertexRow addVertex(@Nullable Object[] keyValues) {
        return create(newRows().vertex(keyValues).trimmed());
    }

    public EdgeRow addEdge(String label, VertexRow out, VertexRow in, @Nullable Object[] keyValues) {
        return create(newRows().edge(label, out.number(), out.label(), in.number(), in.label(), keyValues));
    }

    /** Returns the property, or null if there is none: the value is null, or the key is ignored. */
    public @Nullable VertexField put(
            VertexRow vertex,
            VertexProperty.Cardinality cardinality,
            String name,
            @Nullable Object value,
            @Nullable Object[] meta) {
        ElementHelper.legalPropertyKeyValueArray(meta);
        int key = rules.key(catalog, name);
        if (key == Dictionary.UNKNOWN || value == null) {
            if (cardinality == VertexProperty.Cardinality.single && vertex.first(key) != Fields.NONE) {
                update(vertex, VertexEdits.without(vertex, key), key);
            }
            return null;
        }
        WriteRules.checkCardinality(catalog, key, cardinality);
        VertexEdits.Put put = edits().put(vertex, cardinality, key, value, meta);
        update(vertex, put.row(), key);
        return put.property();
    }

    /** Sets a meta-property of the property at a field or, with a null value, removes it. Returns the new meta-properties. */
    public byte[] putMeta(VertexRow vertex, int field, String name, @Nullable Object value) {
        VertexEdits.Put put = edits().withMeta(vertex, field, new @Nullable Object[] {name, value});
        update(vertex, put.row(), put.property().key());
        return put.property().meta();
    }

    /** Removes the property at a field. */
    public VertexRow remove(VertexRow vertex, int field) {
        return update(vertex, VertexEdits.replace(vertex, field, Fields.EMPTY), Fields.key(vertex.bytes(), field));
    }

    /** Sets a property or, with a null value, removes it. Returns the edge as it is then. */
    public EdgeRow put(EdgeRow edge, String name, @Nullable Object value) {
        int key = rules.key(catalog, name);
        if (key == Dictionary.UNKNOWN || (value == null && edge.first(key) == Fields.NONE)) {
            return edge;
        }
        if (value != null) {
            rules.checkKeyOfLabel(catalog, Kind.EDGE, edge.label(), key);
        }
        return update(edge, edge.withFields(PlainFields.put(catalog, edge.fields(), key, value)), key);
    }

    /** Removes an element and, if it is a vertex, its edges. Returns its last state. */
    public ElementRow remove(ElementRow row) {
        List<ElementRow> doomed = new ArrayList<>();
        long bytes = Draft.bytesOf(row);
        if (row instanceof VertexRow) {
            for (EdgeCursor edges = new EdgeCursor(draft).open(row.number(), Direction.BOTH, EdgeCursor.ANY_LABEL);
                    edges.next(); ) {
                EdgeRow edge = edges.row();
                doomed.add(edge);
                bytes += Draft.bytesOf(edge);
                rules.checkRoom(draft, bytes);
            }
        }
        rules.checkRoom(draft, bytes);
        for (ElementRow edge : doomed) {
            // A loop is listed twice.
            ElementChange change = draft.changeOf(Kind.EDGE, edge.number());
            if (change == null || change.after() != null) {
                draft.remove(edge);
            }
        }
        draft.remove(row);
        return row;
    }

    private NewRows newRows() {
        return new NewRows(Peers.in(draft), rules, draft.head().numbers());
    }

    private VertexEdits edits() {
        return new VertexEdits(catalog, rules, draft.head().numbers().properties());
    }

    private <R extends ElementRow> R create(R row) {
        rules.checkRoom(draft, Draft.bytesOf(row));
        refuse(Constraints.checkWrite(draft, null, row));
        draft.create(row);
        return row;
    }

    @CanIgnoreReturnValue
    private <R extends ElementRow> R update(R present, R next, int key) {
        WriteRules.checkNotFrozen(draft, present);
        rules.checkRoom(draft, Draft.bytesOf(next));
        refuse(Constraints.checkWrite(draft, present, next));
        draft.update(present, next, key);
        return next;
    }

    private static void refuse(@Nullable String broken) {
        if (broken != null) {
            throw new SchemaViolationException(broken);
        }
    }
}
