package dev.cardea.differential;

import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Text;
import dev.cardea.schema.Cardinality;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Random choices, with the awkward values and every predicate among them. */
final class Draw {
    static final List<String> VERTEX_LABELS = List.of("tug", "ferry", "barge");
    static final List<String> EDGE_LABELS = List.of("tows", "meets", "owns");

    private static final Instant NOON = Instant.parse("2020-03-01T12:00:00Z");
    private static final List<Object> STRINGS = List.of(
            "",
            "a",
            "ab",
            "b",
            "north dock",
            "Dry-Dock north",
            "northern harbour",
            "pilot boat",
            "北方海港",
            "\uD83D\uDE00",
            "\uFFFD",
            " a",
            "x".repeat(450) + "a",
            "x".repeat(450) + "b");
    private static final List<Object> WORDS =
            List.of("dock", "north", "NOR", "a", "pilto", "海港", "north dock", "dock north", "b", "x".repeat(450));
    private static final List<Object> SHAPES = List.of(
            Geoshape.point(54, 10),
            Geoshape.point(54.1, 10.1),
            Geoshape.point(0, 179.9),
            Geoshape.point(0, -179.9),
            Geoshape.point(89.9, 20),
            Geoshape.circle(54, 10, 20),
            Geoshape.circle(0, 179.9, 50),
            Geoshape.circle(89.9, -160, 100),
            Geoshape.box(53, 9, 55, 11),
            Geoshape.box(-1, 179, 1, -179),
            Geoshape.line(List.of(new double[] {9, 53}, new double[] {11, 55})),
            Geoshape.fromWkt("POLYGON ((8 52, 12 52, 12 56, 8 56, 8 52))"));

    /** A key, with the type that it may be declared as. Gremlin's order is transitive on the values of all but {@link #WILD}. */
    enum Key {
        NUMBER(Integer.class, Cardinality.SINGLE, List.of(-1, 0, 1, 2, 3, 5, 60, 16777217, Integer.MAX_VALUE)),
        REAL(
                Double.class,
                Cardinality.SINGLE,
                List.of(Double.NaN, -0.0, 0.0, 0.1, 1.0, 2.5, 0x1p53, Double.NEGATIVE_INFINITY)),
        TEXT(String.class, Cardinality.SINGLE, STRINGS),
        MOMENT(
                Instant.class,
                Cardinality.SINGLE,
                List.of(
                        NOON,
                        NOON.plusNanos(1000),
                        Instant.parse("1500-01-01T00:00:00Z"),
                        Instant.parse("9999-01-01T00:00:00Z"))),
        PLACE(Geoshape.class, Cardinality.SINGLE, SHAPES),
        MIXED(
                Object.class,
                Cardinality.SINGLE,
                List.of(
                        1,
                        1L,
                        1.0,
                        2,
                        2.5f,
                        -0.0,
                        0,
                        Double.NaN,
                        (1L << 53) + 1,
                        0x1p53,
                        "",
                        "a",
                        "1",
                        "north dock",
                        true,
                        false,
                        new UUID(-1, 1),
                        new UUID(1, -1),
                        NOON,
                        Date.from(NOON),
                        NOON.atOffset(ZoneOffset.ofHours(2)),
                        NOON.plusSeconds(1).atOffset(ZoneOffset.ofHours(-9)))),
        LONGS(Long.class, Cardinality.LIST, List.of(1L, 2L, 10L, 1L << 53, (1L << 53) + 1, Long.MIN_VALUE)),
        TAGS(String.class, Cardinality.SET, STRINGS),
        WILD(
                Object.class,
                Cardinality.LIST,
                List.of(
                        0.1f,
                        0.1,
                        new BigDecimal("0.1"),
                        new BigDecimal("1.00"),
                        BigDecimal.ZERO,
                        -0.0,
                        16777216f,
                        16777217,
                        16777217L,
                        BigInteger.TWO.pow(70),
                        (byte) 1,
                        (short) 2,
                        'a',
                        List.of(1, 2),
                        List.of(1L, 2.0),
                        Duration.ofSeconds(1),
                        LocalDate.of(2020, 3, 1),
                        "a",
                        Geoshape.point(54, 10)));

        final Class<?> type;
        final Cardinality cardinality;

        @SuppressWarnings("ImmutableEnumChecker")
        final List<Object> values;

        Key(Class<?> type, Cardinality cardinality, List<Object> values) {
            this.type = type;
            this.cardinality = cardinality;
            this.values = values;
        }

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Random random;

    Draw(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    long seed() {
        return random.nextLong();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <E> E of(List<E> choices) {
        return choices.get(below(choices.size()));
    }

    Key key() {
        return oneIn(4) ? Key.NUMBER : of(List.of(Key.values()));
    }

    Key sortKey() {
        return of(List.of(Key.NUMBER, Key.NUMBER, Key.REAL, Key.TEXT, Key.MOMENT, Key.MIXED));
    }

    Order order() {
        return oneIn(2) ? Order.asc : Order.desc;
    }

    Direction direction() {
        return of(List.of(Direction.values()));
    }

    String[] edgeLabels() {
        return switch (below(8)) {
            case 0, 1 -> new String[0];
            case 2 -> new String[] {"meets", "tows"};
            case 3 -> new String[] {"unknown", "tows"};
            case 4 -> new String[] {of(EDGE_LABELS)};
            default -> new String[] {"tows"};
        };
    }

    private Object operand(Key key) {
        return of((oneIn(4) ? key() : key).values);
    }

    private List<Object> operands(Key key) {
        return Stream.generate(() -> operand(key)).limit(below(8)).collect(Collectors.toList());
    }

    P<Object> predicate(Key key) {
        if ((key == Key.TEXT || key == Key.TAGS) ? oneIn(2) : oneIn(25)) {
            return textPredicate();
        }
        if (key == Key.PLACE ? !oneIn(6) : oneIn(50)) {
            Object shape = of(SHAPES);
            return of(List.<P<Object>>of(
                    Geo.geoWithin(shape), Geo.geoIntersect(shape), Geo.geoContains(shape), Geo.geoDisjoint(shape)));
        }
        return switch (below(18)) {
            case 0 -> P.neq(operand(key));
            case 1 -> P.lt(operand(key));
            case 2 -> P.lte(operand(key));
            case 3, 4 -> P.gt(operand(key));
            case 5, 6 -> P.gte(operand(key));
            case 7 -> P.between(operand(key), operand(key));
            case 8 -> P.outside(operand(key), operand(key));
            case 9, 10 -> P.within(operands(key));
            case 11 -> P.without(operands(key));
            case 12 -> P.not(predicate(key));
            case 13 -> predicate(key).and(predicate(key));
            case 14 -> predicate(key).or(predicate(key));
            default -> P.eq(oneIn(50) ? null : operand(key));
        };
    }

    @SuppressWarnings("unchecked")
    private P<Object> textPredicate() {
        String word = (String) of(WORDS);
        String pattern = of(List.of("nor.*", "\\w", "^a$", "d.ck|b", "a?b", "(?i)NORTH.*"));
        List<Supplier<P<?>>> all = List.of(
                () -> Text.textContains(word),
                () -> Text.textContains(word),
                () -> Text.textNotContains(word),
                () -> Text.textContainsPrefix(word),
                () -> Text.textNotContainsPrefix(word),
                () -> Text.textContainsRegex(pattern),
                () -> Text.textNotContainsRegex(pattern),
                () -> Text.textContainsFuzzy(word),
                () -> Text.textNotContainsFuzzy(word),
                () -> Text.textContainsPhrase(word),
                () -> Text.textNotContainsPhrase(word),
                () -> Text.textPrefix(word),
                () -> Text.textNotPrefix(word),
                () -> Text.textRegex(pattern),
                () -> Text.textNotRegex(pattern),
                () -> Text.textFuzzy(word),
                () -> Text.textNotFuzzy(word),
                () -> TextP.startingWith(word),
                () -> TextP.containing(word),
                () -> TextP.endingWith(word),
                () -> TextP.notContaining(word),
                () -> TextP.regex(pattern));
        return (P<Object>) of(all).get();
    }
}
