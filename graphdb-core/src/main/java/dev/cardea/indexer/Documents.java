package dev.cardea.indexer;

import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.IndexDef;
import dev.cardea.catalog.KeyRule;
import dev.cardea.draft.IndexTerms;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import dev.cardea.search.Document;
import dev.cardea.search.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one mixed index turns elements into documents. */
public final class Documents {
    /** Facts about the document as a whole: its label, and which keys it has. */
    public static final Field MARKS = new Field("marks", Field.Kind.KEYWORD);

    private final IndexDef index;
    private final Map<Integer, KeyFields> byKey = new LinkedHashMap<>();

    Documents(Catalog catalog, IndexDef index, IndexDef.Mixed shape) {
        this.index = index;
        for (int i = 0; i < index.keys().size(); i++) {
            int key = index.keys().get(i);
            KeyRule rule = catalog.key(key);
            byKey.put(
                    key,
                    KeyFields.of(
                            key,
                            rule == null ? null : rule.type(),
                            shape.mappings().get(i)));
        }
    }

    public static String labelMark(int label) {
        return "l" + label;
    }

    /** Null if the index does not hold the key. */
    public @Nullable KeyFields fieldsOf(int key) {
        return byKey.get(key);
    }

    List<Field> fields() {
        return Stream.concat(Stream.of(MARKS), byKey.values().stream().flatMap(KeyFields::all))
                .toList();
    }

    /** Null if the element has no place in the index. */
    public @Nullable Document of(@Nullable ElementRow row) {
        if (row == null || !IndexTerms.holdsAnyKey(index, row)) {
            return null;
        }
        Map<Field, List<Object>> values = new LinkedHashMap<>();
        BiConsumer<Field, Object> document = (field, value) ->
                values.computeIfAbsent(field, unused -> new ArrayList<>()).add(value);
        document.accept(MARKS, labelMark(row.label()));
        for (KeyFields fields : byKey.values()) {
            if (row.first(fields.key()) != Fields.NONE) {
                document.accept(MARKS, fields.presentMark());
                row.values(fields.key()).forEach(value -> fields.addValue(value, document));
            }
        }
        return new Document(row.number(), values);
    }
}
