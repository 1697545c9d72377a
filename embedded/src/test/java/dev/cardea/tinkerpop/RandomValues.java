package dev.cardea.tinkerpop;

import com.google.common.primitives.Primitives;
import dev.cardea.attribute.Geoshape;
import dev.cardea.codec.ValueType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws values of each type that a property can hold, favouring the ends of their ranges. */
final class RandomValues {
    private static final int DEEPEST = 3;

    private final Random random;

    RandomValues(long seed) {
        random = new Random(seed);
    }

    /** Some values of every type. */
    List<Object> ofEachType(int count) {
        return Arrays.stream(ValueType.values())
                .flatMap(type -> Stream.generate(() -> draw(type, 0)).limit(count))
                .toList();
    }

    /** Text that is equal only for values with the same content and the same types throughout. */
    static String describe(Object value) {
        if (value == null) {
            return "null";
        }
        Object content = value;
        if (value instanceof Map<?, ?> map) {
            content = List.of(describe(new ArrayList<>(map.keySet())), describe(new ArrayList<>(map.values())));
        } else if (value instanceof Collection<?> items) {
            content = items.stream().map(RandomValues::describe).toList();
        } else if (value instanceof ByteBuffer buffer) {
            content = IntStream.range(buffer.position(), buffer.limit())
                    .mapToObj(buffer::get)
                    .toList();
        } else if (value instanceof Date date) {
            content = date.getTime();
        }
        return ValueType.of(value.getClass()) + Arrays.deepToString(new Object[] {content});
    }

    private Object draw(ValueType type, int depth) {
        return switch (type) {
            case STRING -> text();
            case INTEGER -> pick(Integer.MIN_VALUE, 0, random.nextInt());
            case LONG -> pick(Long.MIN_VALUE, 1L, (1L << 53) + 1, random.nextLong());
            case DOUBLE -> pick(Double.NaN, -0.0, Double.NEGATIVE_INFINITY, 1.0, Double.MIN_VALUE, random.nextDouble());
            case FLOAT -> pick(Float.NaN, -0f, Float.POSITIVE_INFINITY, 0.1f, random.nextFloat());
            case BOOLEAN -> random.nextBoolean();
            case BYTE -> (byte) random.nextInt();
            case SHORT -> (short) random.nextInt();
            case BIG_INTEGER -> pick(BigInteger.ONE, new BigInteger(200, random).negate());
            case BIG_DECIMAL ->
                pick(new BigDecimal("1.00"), new BigDecimal(new BigInteger(120, random), random.nextInt(-40, 40)));
            case CHARACTER -> pick('\0', 'a', '"', '\u4e2d');
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case DATE -> Date.from(instant());
            case INSTANT -> instant();
            case OFFSET_DATE_TIME -> instant().atOffset(offset());
            case ZONED_DATE_TIME ->
                instant().atZone(pick(ZoneId.of("Asia/Kathmandu"), ZoneId.of("Europe/Rome"), offset()));
            case LOCAL_DATE_TIME -> LocalDateTime.ofInstant(instant(), ZoneOffset.UTC);
            case LOCAL_DATE -> LocalDate.ofInstant(instant(), ZoneOffset.UTC);
            case LOCAL_TIME -> LocalTime.ofInstant(instant(), ZoneOffset.UTC);
            case OFFSET_TIME -> OffsetTime.ofInstant(instant(), offset());
            case DURATION -> Duration.ofNanos(random.nextLong());
            case PERIOD -> Period.of(random.nextInt(-9, 9), random.nextInt(30), random.nextInt(400));
            case SHAPE -> shape();
            case BYTES -> bytes();
            case BYTE_BUFFER -> ByteBuffer.wrap(bytes());
            case BOOLEANS, SHORTS, CHARS, INTS, LONGS, FLOATS, DOUBLES, STRINGS ->
                array(type.javaClass().getComponentType());
            case LIST -> items(depth);
            case SET -> new LinkedHashSet<>(items(depth));
            case MAP -> map(depth);
        };
    }

    private String text() {
        return pick(
                "",
                "plain",
                "line\nbreak \"quoted\" \\u0041",
                "caf\u00e9 \u4e2d\u6587 \ud83d\ude00",
                "half \ud83d",
                "x".repeat(random.nextInt(5000)));
    }

    private Instant instant() {
        return Instant.ofEpochSecond(
                random.nextLong(-2_000_000_000L, 9_000_000_000L), pick(0, random.nextInt(1_000_000_000)));
    }

    private ZoneOffset offset() {
        return ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 48));
    }

    private Geoshape shape() {
        double latitude = random.nextDouble(-80, 80);
        double longitude = random.nextDouble(-170, 170);
        return pick(
                Geoshape.point(latitude, longitude),
                Geoshape.circle(latitude, longitude, random.nextDouble(1, 500)),
                Geoshape.box(latitude, longitude, latitude + 1, longitude + 1),
                Geoshape.fromWkt("POLYGON ((0 0, 4 0, 4.123456789 4, 0 0))"));
    }

    private byte[] bytes() {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        return bytes;
    }

    private Object array(Class<?> component) {
        Object array = Array.newInstance(component, random.nextInt(4));
        for (int i = 0; i < Array.getLength(array); i++) {
            Array.set(array, i, draw(ValueType.of(Primitives.wrap(component)), 0));
        }
        return array;
    }

    private List<Object> items(int depth) {
        List<Object> items = new ArrayList<>();
        for (int left = depth < DEEPEST ? random.nextInt(5) : 0; left > 0; left--) {
            ValueType type = pick(ValueType.LIST, ValueType.MAP, pick(ValueType.values()), pick(ValueType.values()));
            items.add(random.nextInt(10) == 0 ? null : draw(type, depth + 1));
        }
        return items;
    }

    private Map<Object, Object> map(int depth) {
        Map<Object, Object> map = new LinkedHashMap<>();
        items(depth)
                .forEach(item -> map.put(draw(pick(ValueType.STRING, ValueType.LONG, ValueType.UUID), depth), item));
        return map;
    }

    @SafeVarargs
    private <V> V pick(V... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
