package dev.cardea.query;

import dev.cardea.catalog.Dictionary;
import dev.cardea.catalog.Kind;
import dev.cardea.catalog.Names;
import dev.cardea.codec.Values;
import dev.cardea.layout.ElementRow;
import dev.cardea.layout.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;

/** Turns a condition into a test of rows.  */
public final class RowFilters {
    private RowFilters() {}

    public static Predicate<ElementRow> of(Condition condition, Kind kind, Names names) {
        if (condition instanceof Condition.Has has) {
            Dictionary.Ref name = names.keys().ref(has.key());
            ValueTests.ValueTest test = ValueTests.of(has.predicate());
            return row -> {
                byte[] bytes = row.bytes();
                int key = name.number();
                for (int field = row.first(key); field != Fields.NONE; field = row.next(field, key)) {
                    if (test.test(bytes, Fields.body(bytes, field))) {
                        return true;
                    }
                }
                return false;
            };
        }
        if (condition instanceof Condition.Label label) {
            Dictionary labels = names.labels(kind);
            if (label.predicate().getBiPredicate() == Compare.eq
                    && label.predicate().getValue() instanceof String name) {
                Dictionary.Ref wanted = labels.ref(name);
                return row -> row.label() == wanted.number();
            }
            Predicate<Object> test = ValueTests.untyped(label.predicate());
            return row -> test.test(labels.name(row.label()));
        }
        if (condition instanceof Condition.Exists exists) {
            Dictionary.Ref key = names.keys().ref(exists.key());
            return row -> row.first(key.number()) != Fields.NONE;
        }
        if (condition instanceof Condition.Id id) {
            ValueTests.ValueTest test = ValueTests.of(id.predicate());
            boolean asText = id.testsText();
            return row -> test.test(Values.toBytes(asText ? row.id().toString() : row.id()), 0);
        }
        if (condition instanceof Condition.Not not) {
            return of(not.part(), kind, names).negate();
        }
        boolean decisive = condition instanceof Condition.Or;
        List<Predicate<ElementRow>> parts = new ArrayList<>();
        for (Condition part : condition instanceof Condition.Or or ? or.parts() : condition.conjuncts()) {
            parts.add(of(part, kind, names));
        }
        return row -> {
            for (int i = 0; i < parts.size(); i++) {
                if (parts.get(i).test(row) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }
}
