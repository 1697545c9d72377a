package dev.cardea.query;

import dev.cardea.codec.ByteReader;
import dev.cardea.codec.ValueType;
import dev.cardea.codec.Values;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;

/**
 * Turns a predicate into a test of a stored value. Where the stored type and the operand's make the answer plain, the
 * test reads the bytes; everything else is decoded and put to the predicate itself.
 */
final class ValueTests {
    /** A list of operands up to this long is simply searched. */
    private static final int SHORT_LIST = 4;

    /** A test of the value at an offset. */
    @FunctionalInterface
    interface ValueTest {
        boolean test(byte[] bytes, int offset);
    }

    private ValueTests() {}

    @SuppressWarnings("unchecked") // Gremlin puts any value to any predicate.
    static Predicate<Object> untyped(P<?> predicate) {
        return (P<Object>) predicate;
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
        Predicate<Object> plain = untyped(predicate);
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
        if (test instanceof Contains contains
                && operand instanceof Collection<?> operands
                && operands.size() > SHORT_LIST) {
            return ofList(contains == Contains.within, operands, plain);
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

    /** Gremlin walks the list for each value. Strings, and whole numbers among whole numbers, can be looked up. */
    private static ValueTest ofList(boolean within, Collection<?> operands, Predicate<Object> plain) {
        Set<Object> lookup = new HashSet<>();
        boolean onlyWhole = true;
        for (Object operand : operands) {
            lookup.add(operand instanceof Integer whole ? Long.valueOf(whole) : operand);
            onlyWhole &= !(operand instanceof Number) || operand instanceof Integer || operand instanceof Long;
        }
        boolean wholeNumbers = onlyWhole;
        return (bytes, offset) -> {
            Object value = Values.read(bytes, offset);
            if (value instanceof String || value instanceof UUID) {
                return lookup.contains(value) == within;
            }
            return (wholeNumbers && (value instanceof Integer || value instanceof Long))
                    ? lookup.contains(((Number) value).longValue()) == within
                    : plain.test(value);
        };
    }
}
