package dev.cardea.codec;

import dev.cardea.attribute.Geoshape;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.DatetimeHelper;
import org.jspecify.annotations.Nullable;

/** Turns a value into the type of a declared key, when that loses nothing. */
public final class Conversions {
    private static final int MAX_DIGITS = 10_000;

    private Conversions() {}

    /** The value as the given type, or null if it has no exact counterpart there. */
    public static @Nullable Object convert(Object value, ValueType type) {
        if (value.getClass() == type.javaClass() || ValueType.of(value.getClass()) == type) {
            return value;
        }
        try {
            return switch (type) {
                case BYTE, SHORT, INTEGER, LONG, FLOAT, DOUBLE, BIG_INTEGER, BIG_DECIMAL -> toNumber(value, type);
                case DATE, INSTANT, OFFSET_DATE_TIME -> toMoment(value, type);
                case STRING ->
                    (value instanceof Number
                                    || value instanceof Boolean
                                    || value instanceof Character
                                    || value instanceof UUID)
                            ? value.toString()
                            : null;
                case BOOLEAN ->
                    (value.equals("true") || value.equals("false")) ? Boolean.valueOf((String) value) : null;
                case CHARACTER -> value instanceof String text && text.length() == 1 ? text.charAt(0) : null;
                case UUID -> value instanceof String text ? UUID.fromString(text) : null;
                case SHAPE -> Geoshape.convert(value);
                default -> null;
            };
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException noCounterpart) {
            return null;
        }
    }

    private static @Nullable Object toNumber(Object value, ValueType type) {
        if (type == ValueType.DOUBLE && value instanceof Float single) {
            return single.doubleValue();
        }
        if (type == ValueType.FLOAT && value instanceof Double wide && Double.compare(wide.floatValue(), wide) == 0) {
            return wide.floatValue();
        }
        if (!(value instanceof Number || value instanceof String)
                || value.toString().length() > MAX_DIGITS) {
            return null;
        }
        // Judged by the digits that the user wrote, so 0.1 fits a Float key although no float is exactly that double.
        BigDecimal written = new BigDecimal(value.toString());
        if (type != ValueType.BIG_DECIMAL && Math.abs((long) written.scale()) > MAX_DIGITS) {
            return null;
        }
        boolean floating = value instanceof Float || value instanceof Double;
        BigDecimal exact = floating ? new BigDecimal(((Number) value).doubleValue()) : written;
        return switch (type) {
            case BYTE -> exact.byteValueExact();
            case SHORT -> exact.shortValueExact();
            case INTEGER -> exact.intValueExact();
            case LONG -> exact.longValueExact();
            case BIG_INTEGER -> exact.toBigIntegerExact();
            case FLOAT -> ifSame(written.floatValue(), written);
            case DOUBLE -> ifSame(written.doubleValue(), written);
            default -> written;
        };
    }

    private static @Nullable Number ifSame(Number converted, BigDecimal original) {
        boolean fraction = original.stripTrailingZeros().scale() > 0;
        boolean same = (fraction && new BigDecimal(converted.toString()).compareTo(original) == 0)
                || new BigDecimal(converted.doubleValue()).compareTo(original) == 0;
        return same ? converted : null;
    }

    private static @Nullable Object toMoment(Object value, ValueType type) {
        if (value instanceof String text) {
            return convert(DatetimeHelper.parse(text), type);
        }
        Instant moment = value instanceof Long || value instanceof Integer
                ? Instant.ofEpochMilli(((Number) value).longValue())
                : Instants.of(value);
        if (moment == null) {
            return null;
        }
        return switch (type) {
            case DATE -> moment.truncatedTo(ChronoUnit.MILLIS).equals(moment) ? Date.from(moment) : null;
            case INSTANT -> moment;
            default -> moment.atOffset(ZoneOffset.UTC);
        };
    }
}
