package dev.cardea.tx;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Kind;
import dev.cardea.codec.ByteWriter;
import dev.cardea.layout.Fields;
import dev.cardea.layout.VertexField;
import dev.cardea.layout.VertexRow;
import dev.cardea.query.Ids;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** Makes the next state of a vertex's row. Nothing here changes a draft. */
final class VertexEdits {
    static final Object[] NO_META = {};
    /** Generated ids move past a user's, unless that would leave them too little room. */
    private static final long MAX_SKIPPED_ID = Long.MAX_VALUE / 2;

    private final Catalog catalog;
    private final WriteRules rules;
    private final AtomicLong lastId;

    /** A row, and the property in it that was written. */
    record Put(VertexRow row, VertexField property) {}

    VertexEdits(Catalog catalog, WriteRules rules, AtomicLong lastId) {
        this.catalog = catalog;
        this.rules = rules;
        this.lastId = lastId;
    }

    Put put(VertexRow row, VertexProperty.Cardinality cardinality, int key, Object given, @Nullable Object[] meta) {
        rules.checkKeyOfLabel(catalog, Kind.VERTEX, row.label(), key);
        Object value = WriteRules.value(catalog, key, given);
        if (cardinality == VertexProperty.Cardinality.set) {
            for (int field = row.first(key); field != Fields.NONE; field = row.next(field, key)) {
                if (Objects.deepEquals(row.value(field), value)) {
                    return withMeta(row, field, meta);
                }
            }
        }
        VertexRow kept = cardinality == VertexProperty.Cardinality.single && row.first(key) != Fields.NONE
                ? without(row, key)
                : row;
        VertexField property = new VertexField(key, value, idOf(kept, key, meta), putMeta(Fields.EMPTY, meta));
        return new Put(kept.append(property.toField()), property);
    }

    Put withMeta(VertexRow row, int field, @Nullable Object[] meta) {
        VertexField old = VertexField.read(row.bytes(), field);
        VertexField property = new VertexField(old.key(), old.value(), old.id(), putMeta(old.meta(), meta));
        return new Put(meta.length == 0 ? row : replace(row, field, property.toField()), property);
    }

    static VertexRow without(VertexRow row, int key) {
        return row.withFields(Fields.replace(row.bytes(), row.start(), row.end(), key, Fields.EMPTY));
    }

    static VertexRow replace(VertexRow row, int field, byte[] replacement) {
        byte[] bytes = row.bytes();
        return row.withFields(new ByteWriter(row.end() + replacement.length)
                .put(bytes, row.start(), field)
                .put(replacement)
                .put(bytes, Fields.after(bytes, field), row.end())
                .toBytes());
    }

    private byte[] putMeta(byte[] fields, @Nullable Object[] meta) {
        return PlainFields.putAll(catalog, rules, fields, meta, key -> {});
    }

    /** An id tells a property from the vertex's others with that key. */
    private Object idOf(VertexRow row, int key, @Nullable Object[] meta) {
        Object given = meta.length == 0 ? null : ElementHelper.getIdValue(meta).orElse(null);
        if (given == null) {
            return lastId.incrementAndGet();
        }
        Object id = Ids.stored(given);
        if (id == null) {
            throw VertexProperty.Exceptions.userSuppliedIdsOfThisTypeNotSupported();
        }
        boolean fresh = id instanceof Long number
                && number < MAX_SKIPPED_ID
                && lastId.getAndAccumulate(number, Math::max) < number;
        if (!fresh && VertexField.find(row, key, id) != Fields.NONE) {
            throw new IllegalArgumentException("Vertex property with id already exists: " + id);
        }
        return id;
    }
}
