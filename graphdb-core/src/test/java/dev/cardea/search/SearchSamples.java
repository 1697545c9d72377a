package dev.cardea.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Fields, documents and filters for tests. The random ones draw on few values, so that ties and matches are common. */
public final class SearchSamples {
    public static final Field KEYWORD = new Field("k1", Field.Kind.KEYWORD);
    public static final Field TEXT = new Field("t1", Field.Kind.TEXT);
    public static final Field NUMBER = new Field("n1", Field.Kind.NUMBER);
    public static final Field POINT = new Field("p1", Field.Kind.POINT);
    public static final List<Field> FIELDS = List.of(KEYWORD, TEXT, NUMBER, POINT);
    public static final Filter ALL = new Filter.And(List.of());

    /** The last two sort one way by code point and the other way by UTF-16 unit. */
    private static final List<String> LETTERS = List.of("a", "b", "c", "1", "é", "ひ", "ｚ", "𐐨");

    private static final List<String> SIGNS = List.of("A", " ", "*", "?", "\\", "\"", "\n", "\0");
    private static final List<Double> EXTREMES = List.of(
            -Double.MAX_VALUE,
            -Double.MIN_VALUE,
            Double.MIN_VALUE,
            0.1,
            Math.nextUp(0.1),
            0x1p53,
            0x1p53 + 2,
            Double.MAX_VALUE);

    private final Random random;

    SearchSamples(Random random) {
        this.random = random;
    }

    public static Document document(long id, Field field, Object... values) {
        return new Document(id, Map.of(field, List.of(values)));
    }

    public static Filter terms(Field field, Object... values) {
        return new Filter.Terms(field, List.of(values));
    }

    Document nextDocument(long id) {
        Map<Field, List<Object>> values = new HashMap<>();
        for (Field field : FIELDS) {
            if (random.nextInt(4) > 0) {
                values.put(
                        field,
                        some(
                                1,
                                3,
                                () -> field.equals(TEXT) ? String.join(" ", some(0, 3, this::token)) : value(field)));
            }
        }
        return new Document(id, values);
    }

    Filter nextFilter(int depth) {
        Field strings = pick(List.of(KEYWORD, TEXT));
        Field any = pick(List.of(KEYWORD, TEXT, NUMBER));
        return switch (random.nextInt(depth == 0 ? 7 : 12)) {
            case 0 -> new Filter.KeywordRange(KEYWORD, "", null);
            case 1 -> new Filter.Terms(any, some(0, 4, () -> value(any)));
            case 2 -> new Filter.NumberRange(NUMBER, number(), number());
            case 3 -> new Filter.KeywordRange(KEYWORD, keyword(), random.nextInt(3) == 0 ? null : keyword());
            case 4 ->
                new Filter.Prefix(
                        strings,
                        pick(strings.equals(TEXT) || random.nextBoolean() ? LETTERS : SIGNS)
                                + String.join("", some(0, 1, () -> pick(LETTERS))));
            case 5 -> new Filter.Fuzzy(strings, (String) value(strings), random.nextInt(1, 3));
            case 6 -> box();
            case 7, 8 -> new Filter.And(some(0, 2, () -> nextFilter(depth - 1)));
            default -> new Filter.Or(some(0, 3, () -> nextFilter(depth - 1)));
        };
    }

    /** Null for id order. */
    Sort nextSort() {
        return random.nextInt(4) == 0 ? null : new Sort(pick(List.of(KEYWORD, NUMBER)), random.nextBoolean());
    }

    /** Points are on whole degrees and edges are between them, so rounding decides nothing. */
    private Filter box() {
        int south = random.nextInt(-89, 90);
        int west = random.nextInt(-179, 180);
        return new Filter.Box(
                POINT, south - 0.5, west - 0.5, random.nextInt(south, 90) + 0.5, random.nextInt(west, 180) + 0.5);
    }

    private Object value(Field field) {
        return switch (field.kind()) {
            case KEYWORD -> keyword();
            case TEXT -> token();
            case NUMBER -> number();
            case POINT -> new Field.Point(random.nextInt(-90, 91), random.nextInt(-180, 181));
        };
    }

    private String keyword() {
        return String.join("", some(0, 3, () -> pick(random.nextInt(4) == 0 ? SIGNS : LETTERS)));
    }

    private String token() {
        return String.join("", some(1, 4, () -> pick(LETTERS)));
    }

    private double number() {
        return random.nextInt(4) == 0 ? pick(EXTREMES) : random.nextInt(-10, 11) / 2.0;
    }

    private <T> List<T> some(int least, int most, Supplier<T> next) {
        return Stream.generate(next).limit(random.nextInt(least, most + 1)).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
