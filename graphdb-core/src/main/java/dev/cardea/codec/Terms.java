package dev.cardea.codec;

import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/**
 * Values as index keys. A term starts with its family's tag, is never the prefix of another term, and within a family
 * sorts as Gremlin sorts the values. Values that differ may share a term: {@link #isExact} says when they cannot.
 */
public final class Terms {
    /** Stands for a later key of a composite index that the element lacks. */
    public static final int MISSING = 1;

    /** Sorts after every term, and after every continuation of one. */
    public static final int LAST = 0xFF;

    private static final int BOOLEAN = 2;
    private static final int NUMBER = 3;
    private static final int MOMENT = 4;
    private static final int STRING = 5;
    private static final int IDENTIFIER = 6;
    private static final int CHARACTER = 7;
    private static final int SPAN = 8;
    private static final int DAY = 9;
    private static final int LOCAL_MOMENT = 10;

    /** Everything else shares one term. */
    private static final int OTHER = 11;

    private static final int MAX_CHARS = 400;
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private Terms() {}

    public static byte[] of(Object value) {
        ByteWriter out = new ByteWriter(24);
        write(out, value);
        return out.toBytes();
    }

    public static void write(ByteWriter out, Object value) {
        if (value instanceof String text) {
            writePrefix(out, text);
            out.put(0);
        } else if (value instanceof Number number) {
            writeNumber(out.put(NUMBER), number);
        } else if (value instanceof Boolean flag) {
            out.put(BOOLEAN).put(flag ? 1 : 0);
        } else if (value instanceof UUID id) {
            writeSigned(out.put(IDENTIFIER), id.getMostSignificantBits());
            writeSigned(out, id.getLeastSignificantBits());
        } else if (value instanceof Character character) {
            out.put(CHARACTER).fixed(character, 2);
        } else if (value instanceof Duration span) {
            writeSigned(out.put(SPAN), span.toSeconds());
            out.fixed(span.toNanosPart(), 4);
        } else if (value instanceof LocalDate day) {
            writeSigned(out.put(DAY), day.toEpochDay());
        } else if (value instanceof LocalDateTime time) {
            writeInstant(out.put(LOCAL_MOMENT), time.toInstant(ZoneOffset.UTC));
        } else {
            Instant moment = Instants.of(value);
            if (moment == null) {
                out.put(OTHER);
            } else {
                writeInstant(out.put(MOMENT), moment);
            }
        }
    }

    /** What the terms of all strings with this prefix start with. */
    public static byte[] prefixOf(String prefix) {
        ByteWriter out = new ByteWriter(24);
        writePrefix(out, prefix);
        return out.toBytes();
    }

    /** Whether every value of this one's type and term ties with it in Gremlin's order. For numbers, of any type. */
    public static boolean isExact(Object value) {
        if (value instanceof String text) {
            return text.length() < MAX_CHARS;
        }
        if (value instanceof Number number) {
            return fitsDouble(number);
        }
        return !(value instanceof OffsetDateTime) && of(value)[0] != OTHER;
    }

    /** Whether the terms that start with this tag sort as Gremlin sorts their values, whatever their types. */
    public static boolean sortsAcrossTypes(int tag) {
        return tag != MOMENT && tag != OTHER;
    }

    /** Each UTF-16 unit on its own, because Java sorts strings by those and not by code points. No byte leads with 0. */
    private static void writePrefix(ByteWriter out, String text) {
        out.put(STRING);
        for (int i = 0; i < Math.min(text.length(), MAX_CHARS); i++) {
            char unit = text.charAt(i);
            if (unit < 0x7F) {
                out.put(unit + 1);
            } else if (unit < 0x4000) {
                out.fixed(0x8000 | unit, 2);
            } else {
                out.put(0xC0).fixed(unit, 2);
            }
        }
    }

    /** The nearest double, then on which side of it the number lies and by how much. */
    private static void writeNumber(ByteWriter out, Number number) {
        if (fitsDouble(number)) {
            writeDouble(out, number.doubleValue());
            out.put(1);
            return;
        }
        BigDecimal exact = number instanceof BigDecimal decimal
                ? decimal
                : number instanceof BigInteger integer
                        ? new BigDecimal(integer)
                        : BigDecimal.valueOf(number.longValue());
        double nearest = Doubles.constrainToRange(exact.doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE);
        BigDecimal rest = exact.subtract(new BigDecimal(nearest), MathContext.DECIMAL64);
        writeDouble(out, nearest);
        out.put(rest.signum() + 1);
        if (rest.signum() != 0) {
            writeDouble(out, rest.doubleValue());
        }
    }

    private static boolean fitsDouble(Number number) {
        if (number instanceof BigDecimal || number instanceof BigInteger) {
            return false;
        }
        return !(number instanceof Long whole) || (whole > -EXACT_IN_DOUBLE && whole < EXACT_IN_DOUBLE);
    }

    private static void writeDouble(ByteWriter out, double value) {
        long bits = Double.doubleToLongBits(value);
        out.fixed(bits < 0 ? ~bits : bits | Long.MIN_VALUE, 8);
    }

    private static void writeInstant(ByteWriter out, Instant instant) {
        writeSigned(out, instant.getEpochSecond());
        out.fixed(instant.getNano(), 4);
    }

    private static void writeSigned(ByteWriter out, long value) {
        out.fixed(value ^ Long.MIN_VALUE, 8);
    }
}
