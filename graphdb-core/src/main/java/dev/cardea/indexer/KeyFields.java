package dev.cardea.indexer;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Tokenizer;
import dev.cardea.codec.Instants;
import dev.cardea.codec.ValueType;
import dev.cardea.schema.Mapping;
import dev.cardea.search.Field;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields that hold one key's values. Each encoding keeps the values' order but may merge neighbours, so a filter on
 * encoded bounds returns too much at worst. A field is null where the key's type and mapping have no use for it.
 *
 * @param number numbers, and moments as milliseconds
 * @param box south, west, north and east of the shapes other than points; empty if the key holds no shapes
 */
public record KeyFields(
        int key,
        @Nullable ValueType type,
        @Nullable Field number,
        @Nullable Field keyword,
        @Nullable Field text,
        @Nullable Field point,
        List<Field> box) {
    private static final int MAX_KEYWORD_CHARS = 2000;
    private static final int MAX_TOKEN_CODE_POINTS = 100;

    static KeyFields of(int key, @Nullable ValueType type, Mapping mapping) {
        Class<?> javaClass = type == null ? Object.class : type.javaClass();
        boolean strings = type == null || type == ValueType.STRING;
        boolean numbers = type == null
                || Number.class.isAssignableFrom(javaClass)
                || type == ValueType.DATE
                || type == ValueType.INSTANT
                || type == ValueType.OFFSET_DATE_TIME;
        boolean shapes = type == null || type == ValueType.SHAPE;
        boolean whole = type == ValueType.STRING
                ? mapping == Mapping.STRING || mapping == Mapping.TEXTSTRING
                : type == null || type == ValueType.BOOLEAN || type == ValueType.UUID || type == ValueType.CHARACTER;
        return new KeyFields(
                key,
                type,
                numbers ? new Field("n" + key, Field.Kind.NUMBER) : null,
                whole ? new Field("k" + key, Field.Kind.KEYWORD) : null,
                strings && mapping != Mapping.STRING ? new Field("t" + key, Field.Kind.TEXT) : null,
                shapes ? new Field("p" + key, Field.Kind.POINT) : null,
                shapes
                        ? Stream.of("bs", "bw", "bn", "be")
                                .map(side -> new Field(side + key, Field.Kind.NUMBER))
                                .toList()
                        : List.of());
    }

    Stream<Field> all() {
        return Stream.concat(Stream.of(number, keyword, text, point).filter(Objects::nonNull), box.stream());
    }

    /** The mark of a document that has this key. */
    public String presentMark() {
        return "h" + key;
    }

    /** The mark of a document with a string whose keyword is no good for counting edits. */
    public String irregularMark() {
        return "i" + key;
    }

    public static boolean isIrregular(String text) {
        return text.length() != text.strip().length()
                || text.chars().anyMatch(unit -> Character.isSurrogate((char) unit));
    }

    /** A value for the number field, or null if it has none. */
    public static @Nullable Double asNumber(@Nullable Object value) {
        Instant moment = Instants.of(value);
        if (moment != null) {
            return moment.getEpochSecond() * 1000.0 + Math.floorDiv(moment.getNano(), 1_000_000);
        }
        if (value instanceof Number number && !Double.isNaN(number.doubleValue())) {
            // Adding zero turns -0.0 into 0.0.
            return Doubles.constrainToRange(number.doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE) + 0.0;
        }
        return null;
    }

    /** A value for the keyword field, or null if it has none. */
    public static @Nullable String asKeyword(@Nullable Object value) {
        return value instanceof String
                        || value instanceof Boolean
                        || value instanceof UUID
                        || value instanceof Character
                ? keyword(value.toString(), MAX_KEYWORD_CHARS)
                : null;
    }

    /** Backends sort by code point and Java by UTF-16 unit, so each high unit becomes a code point of its own. */
    public static String keyword(String text, int maxChars) {
        StringBuilder keyword = new StringBuilder();
        text.chars()
                .limit(maxChars)
                .forEach(unit -> keyword.appendCodePoint(
                        unit < Character.MIN_SURROGATE
                                ? unit
                                : unit - Character.MIN_SURROGATE + Character.MIN_SUPPLEMENTARY_CODE_POINT));
        return keyword.toString();
    }

    /** The tokens of a text, cut to a length that every backend takes. */
    public static List<String> tokens(String text) {
        return Lists.transform(
                Tokenizer.tokens(text),
                token -> token.codePointCount(0, token.length()) <= MAX_TOKEN_CODE_POINTS
                        ? token
                        : token.substring(0, token.offsetByCodePoints(0, MAX_TOKEN_CODE_POINTS)));
    }

    void addValue(Object value, BiConsumer<Field, Object> document) {
        Double asNumber = asNumber(value);
        if (number != null && asNumber != null) {
            document.accept(number, asNumber);
        }
        String asKeyword = keyword == null ? null : asKeyword(value);
        if (keyword != null && asKeyword != null) {
            document.accept(keyword, asKeyword);
            if (isIrregular(value.toString())) {
                document.accept(Documents.MARKS, irregularMark());
            }
        }
        if (text != null && value instanceof String words) {
            document.accept(text, String.join(" ", tokens(words)));
        }
        if (point != null && value instanceof Geoshape shape) {
            if (shape.getType() == Geoshape.Type.POINT) {
                document.accept(
                        point,
                        new Field.Point(
                                shape.getPoint().getLatitude(), shape.getPoint().getLongitude()));
            } else {
                for (Geoshape.Bounds bounds : shape.bounds()) {
                    double[] sides = {bounds.south(), bounds.west(), bounds.north(), bounds.east()};
                    for (int side = 0; side < sides.length; side++) {
                        document.accept(box.get(side), sides[side] + 0.0);
                    }
                }
            }
        }
    }
}
