package dev.cardea.tx;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Dictionary;
import dev.cardea.codec.Values;
import dev.cardea.layout.Fields;
import java.util.function.IntConsumer;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Edits fields that hold just a value: an edge's properties, and meta-properties. */
final class PlainFields {
    private PlainFields() {}

    /** The fields with a key's value set or, if it is null, removed. */
    static byte[] put(Catalog catalog, byte[] fields, int key, @Nullable Object value) {
        byte[] field =
                value == null ? Fields.EMPTY : Fields.of(key, Values.toBytes(WriteRules.value(catalog, key, value)));
        return fields.length == 0 ? field : Fields.replace(fields, 0, fields.length, key, field);
    }

    /** @param check hears of each key that gets a value, and may throw */
    static byte[] putAll(
            Catalog catalog, WriteRules rules, byte[] fields, @Nullable Object[] keyValues, IntConsumer check) {
        byte[] result = fields;
        for (int i = 0; i < keyValues.length; i += 2) {
            int key = keyValues[i] instanceof T ? Dictionary.UNKNOWN : rules.key(catalog, (String) keyValues[i]);
            if (key != Dictionary.UNKNOWN) {
                if (keyValues[i + 1] != null) {
                    check.accept(key);
                }
                result = put(catalog, result, key, keyValues[i + 1]);
            }
        }
        return result;
    }
}
