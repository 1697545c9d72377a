package dev.cardea.tx;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.SchemaViolationException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.Values;
import dev.cardea.draft.Constraints;
import dev.cardea.draft.Draft;
import dev.cardea.draft.EdgeCursor;
import dev.cardea.draft.ElementChange;
import dev.cardea.draft.Elements;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import dev.cardea.query.Ids;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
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
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        int label = rules.label(
                catalog, Kind.VERTEX, ElementHelper.getLabelValue(keyValues).orElse(Vertex.DEFAULT_LABEL));
        byte[] idField = idField(Kind.VERTEX, keyValues);
        VertexRow row = VertexRow.of(newNumber(Kind.VERTEX, idField), label, idField);
        VertexEdits edits = edits();
        for (int i = 0; i < keyValues.length; i += 2) {
            int key = keyValues[i] instanceof String name ? rules.key(catalog, name) : Dictionary.UNKNOWN;
            Object value = keyValues[i + 1];
            if (key != Dictionary.UNKNOWN && value != null) {
                KeyRule rule = catalog.key(key);
                row = edits.put(
                                row,
                                rule == null ? VertexProperty.Cardinality.list : rule.cardinality(),
                                key,
                                value,
                                VertexEdits.NO_META)
                        .row();
            }
        }
        return create(row.trimmed());
    }

    public EdgeRow addEdge(String labelName, VertexRow out, VertexRow in, @Nullable Object[] keyValues) {
        int label = rules.label(catalog, Kind.EDGE, labelName);
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        rules.checkConnection(catalog, label, out, in);
        byte[] idField = idField(Kind.EDGE, keyValues);
        byte[] fields = PlainFields.putAll(
                catalog, rules, idField, keyValues, key -> rules.checkKeyOfLabel(catalog, Kind.EDGE, label, key));
        return create(EdgeRow.of(newNumber(Kind.EDGE, idField), label, out.number(), in.number(), fields));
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

    /** The field that holds the id which the user chose, or no bytes if they chose none. */
    private byte[] idField(Kind kind, @Nullable Object[] keyValues) {
        Object given = ElementHelper.getIdValue(keyValues).orElse(null);
        if (given == null) {
            return Fields.EMPTY;
        }
        Object id = Ids.stored(given);
        if (id == null) {
            throw kind == Kind.VERTEX
                    ? Vertex.Exceptions.userSuppliedIdsOfThisTypeNotSupported()
                    : Edge.Exceptions.userSuppliedIdsOfThisTypeNotSupported();
        }
        if (Elements.byId(draft, kind, id) != null) {
            throw kind == Kind.VERTEX
                    ? Graph.Exceptions.vertexWithIdAlreadyExists(id)
                    : Graph.Exceptions.edgeWithIdAlreadyExists(id);
        }
        return Fields.of(Fields.USER_ID, Values.toBytes(id));
    }

    /** A number that is to serve as the id too skips those that users have chosen. */
    private long newNumber(Kind kind, byte[] idField) {
        AtomicLong numbers = draft.head().numbers().of(kind);
        long number = numbers.incrementAndGet();
        while (idField.length == 0 && Elements.isChosenId(draft, kind, number)) {
            number = numbers.incrementAndGet();
        }
        return number;
    }
}
