package dev.cardea.query;

import com.google.common.collect.Iterables;
import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;

/** A test of an element, with the meaning of the Gremlin filters that it came from. Parts are tested in their order. */
public sealed interface Condition {
    static Condition always() {
        return new And(List.of());
    }

    default boolean isAlways() {
        return this instanceof And and && and.parts().isEmpty();
    }

    /** Some one value of the key passes. */
    record Has(String key, P<?> predicate) implements Condition {
        @Override
        public String toString() {
            return key + "." + predicate;
        }
    }

    /** The key has a value. */
    record Exists(String key) implements Condition {
        @Override
        public String toString() {
            return "has(" + key + ")";
        }
    }

    /** The label passes. */
    record Label(P<?> predicate) implements Condition {
        @Override
        public String toString() {
            return "~label." + predicate;
        }
    }

    /** The id passes or, as in Gremlin when the predicate holds only strings, its text does. */
    record Id(P<?> predicate) implements Condition {
        boolean testsText() {
            Object value = predicate.getValue();
            return value instanceof Collection<?> values
                    ? !values.isEmpty() && values.stream().allMatch(each -> each == null || each instanceof String)
                    : value instanceof String;
        }

        @Override
        public String toString() {
            return "~id." + predicate;
        }
    }

    /** The part fails. */
    record Not(Condition part) implements Condition {
        @Override
        public String toString() {
            return "not(" + part + ")";
        }
    }

    /** Every part passes. */
    record And(List<Condition> parts) implements Condition {
        @Override
        public String toString() {
            return parts.toString();
        }
    }

    /** Some part passes. */
    record Or(List<Condition> parts) implements Condition {
        @Override
        public String toString() {
            return "or" + parts;
        }
    }

    /** All of the parts, which may be conjunctions themselves. */
    static Condition all(List<Condition> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<Condition> flat = new ArrayList<>(parts.size());
        for (Condition part : parts) {
            if (part instanceof And and) {
                flat.addAll(and.parts());
            } else {
                flat.add(part);
            }
        }
        return flat.size() == 1 ? flat.get(0) : new And(flat);
    }

    /** Whether it asks a key for one value, or for one of a list. */
    default boolean isEquality() {
        return this instanceof Has has && Labels.operandsOfEquality(has.predicate()) != null;
    }

    /** Whether some value may make it throw, as a number does a test of text. */
    default boolean mayThrow() {
        if (this instanceof Has has) {
            return mayThrow(has.predicate());
        }
        if (this instanceof Label label) {
            return mayThrow(label.predicate());
        }
        if (this instanceof Id id) {
            return mayThrow(id.predicate());
        }
        if (this instanceof Not not) {
            return not.part().mayThrow();
        }
        return !(this instanceof Exists)
                && Iterables.any(this instanceof Or or ? or.parts() : conjuncts(), Condition::mayThrow);
    }

    private static boolean mayThrow(P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            return Iterables.any(connective.getPredicates(), Condition::mayThrow);
        }
        if (predicate instanceof NotP) {
            return mayThrow(predicate.negate());
        }
        Object test = ByInstant.plain(predicate);
        return !(test instanceof Compare || test instanceof Contains || test instanceof Text || test instanceof Geo);
    }

    /** What must all pass for this to pass. */
    default List<Condition> conjuncts() {
        return this instanceof And and ? and.parts() : List.of(this);
    }
}
