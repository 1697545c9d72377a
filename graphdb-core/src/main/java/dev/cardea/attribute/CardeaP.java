package dev.cardea.attribute;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.EnumSet;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.jspecify.annotations.Nullable;

/** A text or geo predicate with its operand, which is checked and prepared once rather than for each value. */
public final class CardeaP<V> extends P<V> {
    private static final long serialVersionUID = 1L;

    /** The 20 predicates by the names that Gremlin text and drivers use. */
    public static final ImmutableMap<String, Kind> KINDS = Maps.uniqueIndex(
            Iterables.<Kind>concat(EnumSet.allOf(Text.class), EnumSet.allOf(Geo.class)), Kind::getPredicateName);

    /** What {@link Text} and {@link Geo} share. */
    public sealed interface Kind extends PBiPredicate<Object, Object> permits Text, Geo {
        /** The given value as this predicate's type of operand, or else an {@link IllegalArgumentException}. */
        Object operand(@Nullable Object given);

        /** A test of values against one operand, safe for any number of threads. */
        Predicate<@Nullable Object> against(Object operand);
    }

    private record Prepared(Object operand, Predicate<@Nullable Object> test) {}

    private transient @Nullable Prepared prepared;

    @SuppressWarnings("unchecked") // P wants one type for values and the operand; these predicates take any value.
    private CardeaP(Kind kind, Object operand) {
        super((PBiPredicate<V, V>) kind, (V) operand);
        prepared = new Prepared(operand, kind.against(operand));
    }

    /** Throws {@link IllegalArgumentException} if the operand does not suit the predicate. */
    public static <V> CardeaP<V> of(Kind kind, @Nullable Object operand) {
        return new CardeaP<>(kind, kind.operand(operand));
    }

    /** The predicate of one of the names in {@link #KINDS}. */
    public static <V> CardeaP<V> named(String name, @Nullable Object operand) {
        Kind kind = KINDS.get(name);
        if (kind == null) {
            throw new IllegalArgumentException("There is no text or geo predicate called " + name);
        }
        return of(kind, operand);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Steps such as where() swap the operand, and identity shows that cheaply.
    public boolean test(@Nullable V value) {
        Object operand = getValue();
        Prepared current = prepared;
        if (current == null || current.operand() != operand) {
            current = new Prepared(operand, ((Kind) biPredicate).against(operand));
            prepared = current;
        }
        return current.test().test(value);
    }
}
