package dev.cardea.ranked;

import dev.cardea.indexer.KeyFields;
import dev.cardea.search.Field;
import java.util.Map;

/** The fields of one mixed index, by the names of its keys. */
record SearchFields(String index, Map<String, KeyFields> byKey) {
    KeyFields of(String key) {
        KeyFields fields = byKey.get(key);
        if (fields == null) {
            throw new IllegalArgumentException(
                    "The index '" + index + "' does not have the key '" + key + "', only " + byKey.keySet());
        }
        return fields;
    }

    /** A key of no declared type has both a number and a keyword field, and neither orders all its values. */
    Field sortable(String key) {
        KeyFields fields = of(key);
        Field field = fields.number() != null ? fields.number() : fields.keyword();
        if (field == null || fields.type() == null) {
            throw new IllegalArgumentException("The index '" + index + "' cannot order by '" + key
                    + "'; that takes a declared number or date, or a string mapped as STRING or TEXTSTRING");
        }
        return field;
    }
}
