package dev.cardea.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.cardea.codec.Instants;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/**
 * Cardea's one extension of Gremlin's comparisons: a {@code Date}, an {@code Instant} and an {@code OffsetDateTime} are
 * compared with each other by the moment that they name. Two values of one type compare as they always do.
 *
 * @param plain a {@link Compare} or a {@link Contains}
 */
public record ByInstant(PBiPredicate<Object, ?> plain) implements PBiPredicate<Object, Object>, Serializable {

    /** The comparison itself, whether or not it has been wrapped. */
    public static Object plain(P<?> predicate) {
        Object test = predicate.getBiPredicate();
        return test instanceof ByInstant wrapped ? wrapped.plain : test;
    }

    /** The predicate with this extension; the same object if none of its operands is a moment. */
    public static P<?> extend(P<?> predicate) {
        return extend(predicate, false);
    }

    /** Likewise for a predicate that gets its operands only when it is used. */
    public static P<?> extendForAnyOperand(P<?> predicate) {
        return extend(predicate, true);
    }

    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // Gremlin puts any value to any predicate.
    private static P<Object> extend(P<?> given, boolean always) {
        P<Object> predicate = (P<Object>) given;
        if (predicate.getClass() == P.class) {
            Object test = predicate.getBiPredicate();
            Object operand = predicate.getValue();
            boolean extended = test instanceof Compare
                    ? always || Instants.of(operand) != null
                    : test instanceof Contains
                            && (always
                                    || (operand instanceof Collection<?> operands
                                            && Iterables.any(operands, each -> Instants.of(each) != null)));
            return extended ? new P<>(new ByInstant((PBiPredicate<Object, ?>) test), operand) : predicate;
        }
        if (predicate instanceof ConnectiveP<Object> connective) {
            List<P<Object>> parts = new ArrayList<>(connective.getPredicates().size());
            boolean changed = false;
            for (P<Object> part : connective.getPredicates()) {
                parts.add(extend(part, always));
                changed |= Iterables.getLast(parts) != part;
            }
            return !changed ? predicate : predicate instanceof OrP ? new OrP<>(parts) : new AndP<>(parts);
        }
        if (predicate instanceof NotP) {
            P<Object> inner = extend(predicate.negate(), always);
            return inner == predicate.negate() ? predicate : new NotP<>(inner);
        }
        return predicate;
    }

    @Override
    public boolean test(@Nullable Object value, @Nullable Object operand) {
        if (plain instanceof Compare compare) {
            return compare(compare, value, operand);
        }
        Collection<?> operands = (Collection<?>) requireNonNull(operand);
        if (Instants.of(value) == null) {
            return ((Contains) plain).test(value, operands);
        }
        return operands.stream().anyMatch(each -> compare(Compare.eq, value, each)) == (plain == Contains.within);
    }

    private static boolean compare(Compare compare, @Nullable Object value, @Nullable Object operand) {
        Instant left = Instants.of(value);
        Instant right = left == null ? null : Instants.of(operand);
        boolean mixed = right != null
                && requireNonNull(value).getClass() != requireNonNull(operand).getClass();
        return mixed ? compare.test(left, right) : compare.test(value, operand);
    }

    @Override
    public String getPredicateName() {
        return plain.getPredicateName();
    }

    @Override
    public String toString() {
        return plain.toString();
    }
}
