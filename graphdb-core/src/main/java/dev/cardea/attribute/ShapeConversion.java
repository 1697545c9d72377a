package dev.cardea.attribute;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognises the forms in which users give shapes. */
final class ShapeConversion {
    private static final Splitter NUMBERS = Splitter.on(CharMatcher.anyOf(",;")).trimResults();
    private static final Pattern BRACKETED = Pattern.compile("(?:point|circle|box)?\\[(.*)]", Pattern.DOTALL);

    private ShapeConversion() {}

    static Geoshape convert(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return GeoJson.read(map);
        }
        if (value instanceof String text) {
            return ofText(text.strip());
        }
        return ofNumbers(numbers(value));
    }

    /** The numbers in a list or an array of any kind. */
    static double[] numbers(@Nullable Object value) {
        List<?> items = items(value);
        double[] numbers = new double[items.size()];
        int at = 0;
        for (Object item : items) {
            numbers[at++] = number(item);
        }
        return numbers;
    }

    static double number(@Nullable Object value) {
        if (value instanceof Number number) {
            // 37.97f means 37.97, not the 37.970001220703125 that widening gives.
            return number instanceof Float ? Double.parseDouble(number.toString()) : number.doubleValue();
        }
        throw unexpected("a number", value);
    }

    static List<?> items(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, java.lang.reflect.Array.getLength(value))
                    .mapToObj(at -> java.lang.reflect.Array.get(value, at))
                    .toList();
        }
        throw unexpected("a list of coordinates", value);
    }

    static IllegalArgumentException unexpected(String expected, @Nullable Object found) {
        String shown = found instanceof Map || found instanceof Collection
                ? "a collection"
                : Ascii.truncate(String.valueOf(found), 60, "...");
        return new IllegalArgumentException("Not a shape: expected " + expected + " but found " + shown);
    }

    private static Geoshape ofText(String text) {
        if (text.endsWith(")")) {
            return Wkt.read(text);
        }
        if (text.startsWith("{")) {
            return GeoJson.parse(text);
        }
        Matcher bracketed = BRACKETED.matcher(text);
        return ofNumbers(NUMBERS.splitToStream(bracketed.matches() ? bracketed.group(1) : text)
                .mapToDouble(part -> {
                    Double number = Doubles.tryParse(part);
                    if (number == null) {
                        throw unexpected("numbers, WKT or GeoJSON", text);
                    }
                    return number;
                })
                .toArray());
    }

    private static Geoshape ofNumbers(double[] numbers) {
        return switch (numbers.length) {
            case 2 -> Geoshape.point(numbers[0], numbers[1]);
            case 3 -> Geoshape.circle(numbers[0], numbers[1], numbers[2]);
            case 4 -> Geoshape.box(numbers[0], numbers[1], numbers[2], numbers[3]);
            default -> throw unexpected("2, 3 or 4 numbers", numbers.length);
        };
    }
}
