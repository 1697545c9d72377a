package dev.cardea.query;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.cardea.codec.ByteReader;
import dev.cardea.codec.Instants;
import dev.cardea.codec.ValueType;
import dev.cardea.codec.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/**
 * Turns a predicate into a test of a stored value. Where the stored type and the operand's make the answer plain, the
 * test reads the bytes; everything else is decoded and put to the predicate itself.
 */
public final class ValueTests {
    /** A list of operands up to this long is simply searched. */
    private static final int SHORT_LIST = 4;

    /** A test of the value at an offset. */
    @FunctionalInterface
    interface ValueTest {
        boolean test(byte[] bytes, int offset);
    }

    private ValueTests() {}

    @SuppressWarnings("unchecked") // Gremlin puts any value to any predicate.
    static P<@Nullable Object> untyped(P<?> predicate) {
        return (P<@Nullable Object>) predicate;
    }

    static ValueTest of(P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            ValueTest[] parts = new ValueTest[connective.getPredicates().size()];
            Arrays.setAll(parts, i -> of(connective.getPredicates().get(i)));
            boolean decisive = predicate instanceof OrP;
            return (bytes, offset) -> {
                for (ValueTest part : parts) {
                    if (part.test(bytes, offset) == decisive) {
                        return decisive;
                    }
                }
                return !decisive;
            };
        }
        Predicate<@Nullable Object> plain = quick(predicate);
        ValueTest general = (bytes, offset) -> plain.test(Values.read(bytes, offset));
        Object test = predicate.getClass() == P.class ? predicate.getBiPredicate() : null;
        Object operand = predicate.getValue();
        if (test instanceof Compare compare) {
            if (operand instanceof Integer
                    || operand instanceof Long
                    || (operand instanceof Double real && !real.isNaN())) {
                return ofNumber(compare, (Number) operand, general);
            }
            if (operand instanceof String text
                    && text.length() < Values.MAX_BYTES / 4
                    && (compare == Compare.eq || compare == Compare.neq)) {
                // Only the same string has the same bytes, and no value's bytes start another's.
                byte[] wanted = Values.toBytes(text);
                return (bytes, offset) -> Arrays.equals(
                                bytes, offset, Math.min(offset + wanted.length, bytes.length), wanted, 0, wanted.length)
                        == (compare == Compare.eq);
            }
        }

        return general;
    }

    private static ValueTest ofNumber(Compare compare, Number operand, ValueTest general) {
        boolean below = compare == Compare.lt || compare == Compare.lte || compare == Compare.neq;
        boolean equal = compare == Compare.eq || compare == Compare.lte || compare == Compare.gte;
        boolean above = compare == Compare.gt || compare == Compare.gte || compare == Compare.neq;
        boolean whole = !(operand instanceof Double);
        long asLong = operand.longValue();
        double asDouble = operand.doubleValue();
        return (bytes, offset) -> {
            int tag = bytes[offset];
            int order;
            if (tag == ValueType.INTEGER.tag() || tag == ValueType.LONG.tag()) {
                long value = new ByteReader(bytes, offset + 1).zigzag();
                order = whole ? Long.compare(value, asLong) : Double.compare((double) value, asDouble);
            } else if (tag == ValueType.DOUBLE.tag()) {
                double value = Double.longBitsToDouble(new ByteReader(bytes, offset + 1).fixed(8));
                if (Double.isNaN(value)) {
                    return compare == Compare.neq;
                }
                order = Double.compare(value, asDouble);
            } else {
                return general.test(bytes, offset);
            }
            return order < 0 ? below : order == 0 ? equal : above;
        };
    }

    /** The predicate; if it is a long list, one that is as quick for each value as a short one. */
    public static Predicate<@Nullable Object> quick(P<?> predicate) {
        Predicate<@Nullable Object> plain = untyped(predicate);
        if (predicate.getClass() != P.class
                || !(ByInstant.plain(predicate) instanceof Contains)
                || !(predicate.getValue() instanceof Collection<?> operands)
                || operands.size() <= SHORT_LIST) {
            return plain;
        }
        boolean whole = operands.stream().allMatch(operand -> !(operand instanceof Number) || isWhole(operand));
        boolean decimals = operands.stream().anyMatch(BigDecimal.class::isInstance);
        ListMultimap<@Nullable Object, @Nullable Object> alike = ArrayListMultimap.create(operands.size(), 1);
        operands.forEach(operand -> alike.put(likeness(operand, whole), operand));
        PBiPredicate<@Nullable Object, Object> test = untyped(predicate).getBiPredicate();
        return value -> {
            Object likeness = (decimals && value instanceof Number) ? null : likeness(value, whole);
            return likeness == null ? plain.test(value) : test.test(value, alike.get(likeness));
        };
    }

    /** Something that all values which Gremlin takes for equal to this one have in common, or null if nothing is known. */
    private static @Nullable Object likeness(@Nullable Object value, boolean amongWhole) {
        if (value instanceof Number number && !(value instanceof BigDecimal)) {
            if (amongWhole) {
                return isWhole(value) ? Long.valueOf(number.longValue()) : null;
            }
            return Float.valueOf((float) number.doubleValue() + 0.0f);
        }
        return (value instanceof String || value instanceof UUID) ? value : Instants.of(value);
    }

    private static boolean isWhole(Object value) {
        return value instanceof Integer || value instanceof Long;
    }
}
