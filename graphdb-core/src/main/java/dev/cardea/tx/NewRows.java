package dev.cardea.tx;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.KeyRule;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.Values;
import dev.cardea.draft.Peers;
import dev.cardea.layout.EdgeRow;
import dev.cardea.layout.Fields;
import dev.cardea.layout.Numbers;
import dev.cardea.layout.VertexRow;
import dev.cardea.query.Ids;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** Makes the rows of new elements, as the {@link WriteRules} allow and with ids that are free. It stores nothing. */
public final class NewRows {
    private final Peers peers;
    private final Catalog catalog;
    private final WriteRules rules;
    private final Numbers numbers;

    public NewRows(Peers peers, WriteRules rules, Numbers numbers) {
        this.peers = peers;
        this.catalog = peers.catalog();
        this.rules = rules;
        this.numbers = numbers;
    }

    /** An undeclared key that comes several times keeps every value. The row may have room to spare. */
    public VertexRow vertex(@Nullable Object[] keyValues) {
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
        return row;
    }

    /** A new vertex with one more property. */
    public VertexRow with(
            VertexRow row, VertexProperty.Cardinality cardinality, String name, Object value, @Nullable Object[] meta) {
        ElementHelper.legalPropertyKeyValueArray(meta);
        int key = rules.key(catalog, name);
        if (key == Dictionary.UNKNOWN) {
            return row;
        }
        WriteRules.checkCardinality(catalog, key, cardinality);
        return edits().put(row, cardinality, key, value, meta).row();
    }

    /** Each end is given as a vertex's number and label. */
    public EdgeRow edge(String labelName, long out, int outLabel, long in, int inLabel, @Nullable Object[] keyValues) {
        int label = rules.label(catalog, Kind.EDGE, labelName);
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        rules.checkConnection(catalog, label, outLabel, inLabel);
        byte[] idField = idField(Kind.EDGE, keyValues);
        byte[] fields = PlainFields.putAll(
                catalog, rules, idField, keyValues, key -> rules.checkKeyOfLabel(catalog, Kind.EDGE, label, key));
        return EdgeRow.of(newNumber(Kind.EDGE, idField), label, out, in, fields);
    }

    private VertexEdits edits() {
        return new VertexEdits(catalog, rules, numbers.properties());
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
        if (peers.hasId(kind, id)) {
            throw kind == Kind.VERTEX
                    ? Graph.Exceptions.vertexWithIdAlreadyExists(id)
                    : Graph.Exceptions.edgeWithIdAlreadyExists(id);
        }
        return Fields.of(Fields.USER_ID, Values.toBytes(id));
    }

    /** A number that is to serve as the id too skips those that users have chosen. */
    private long newNumber(Kind kind, byte[] idField) {
        long number = numbers.of(kind).incrementAndGet();
        while (idField.length == 0 && peers.isChosenId(kind, number)) {
            number = numbers.of(kind).incrementAndGet();
        }
        return number;
    }
}
