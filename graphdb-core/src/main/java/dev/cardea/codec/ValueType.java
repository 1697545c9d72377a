package dev.cardea.codec;

import dev.cardea.attribute.Geoshape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that a property can hold. The tags are part of the stored format. */
public enum ValueType {
    STRING(1, String.class),
    INTEGER(2, Integer.class),
    LONG(3, Long.class),
    DOUBLE(4, Double.class),
    FLOAT(5, Float.class),
    BOOLEAN(6, Boolean.class),
    BYTE(7, Byte.class),
    SHORT(8, Short.class),
    BIG_INTEGER(9, BigInteger.class),
    BIG_DECIMAL(10, BigDecimal.class),
    CHARACTER(11, Character.class),
    UUID(12, java.util.UUID.class),
    DATE(13, Date.class),
    INSTANT(14, Instant.class),
    OFFSET_DATE_TIME(15, OffsetDateTime.class),
    ZONED_DATE_TIME(16, ZonedDateTime.class),
    LOCAL_DATE_TIME(17, LocalDateTime.class),
    LOCAL_DATE(18, LocalDate.class),
    LOCAL_TIME(19, LocalTime.class),
    OFFSET_TIME(20, OffsetTime.class),
    DURATION(21, Duration.class),
    PERIOD(22, Period.class),
    SHAPE(23, Geoshape.class),
    BYTES(24, byte[].class),
    BOOLEANS(25, boolean[].class),
    SHORTS(26, short[].class),
    CHARS(27, char[].class),
    INTS(28, int[].class),
    LONGS(29, long[].class),
    FLOATS(30, float[].class),
    DOUBLES(31, double[].class),
    STRINGS(32, String[].class),
    BYTE_BUFFER(33, ByteBuffer.class),
    LIST(34, List.class),
    SET(35, Set.class),
    MAP(36, Map.class);

    private static final ValueType[] BY_TAG = new ValueType[values().length + 1];
    private static final IdentityHashMap<Class<?>, ValueType> BY_CLASS = new IdentityHashMap<>();

    static {
        for (ValueType type : values()) {
            BY_TAG[type.tag] = type;
            BY_CLASS.put(type.javaClass, type);
        }
    }

    private final int tag;
    private final Class<?> javaClass;

    ValueType(int tag, Class<?> javaClass) {
        this.tag = tag;
        this.javaClass = javaClass;
    }

    public int tag() {
        return tag;
    }

    public Class<?> javaClass() {
        return javaClass;
    }

    public static ValueType ofTag(int tag) {
        return BY_TAG[tag];
    }

    /** The type that stores instances of a class, or null if none does. */
    public static @Nullable ValueType of(Class<?> javaClass) {
        ValueType exact = BY_CLASS.get(javaClass);
        if (exact != null) {
            return exact;
        }
        return Stream.of(LIST, SET, MAP, BYTE_BUFFER)
                .filter(type -> type.javaClass.isAssignableFrom(javaClass))
                .findFirst()
                .orElse(null);
    }
}
