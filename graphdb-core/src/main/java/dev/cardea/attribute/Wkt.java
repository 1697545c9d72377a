package dev.cardea.attribute;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.spatial4j.distance.DistanceUtils;
import org.locationtech.spatial4j.exception.InvalidShapeException;

/** Well-Known Text. The libraries' writers round, so writing is done here. */
final class Wkt {
    private Wkt() {}

    static Geoshape read(String wkt) {
        checkBrackets(wkt.strip());
        String upperCase = Ascii.toUpperCase(wkt);
        try {
            // Spatial4j alone knows these two, but it turns rectangular polygons into boxes and merges collections.
            return upperCase.contains("BUFFER") || upperCase.contains("ENVELOPE")
                    ? Geometries.fromSpatial4j(Geometries.Spatial4j.CONTEXT
                            .getFormats()
                            .getWktReader()
                            .read(wkt))
                    : Geometries.fromJts(new WKTReader().read(wkt));
        } catch (ParseException | java.text.ParseException | InvalidShapeException | IOException e) {
            throw new IllegalArgumentException("Not WKT: " + e.getMessage(), e);
        }
    }

    /** The readers recurse without a limit, and ignore what follows the shape. */
    private static void checkBrackets(String wkt) {
        int depth = 0;
        for (int at = 0; at < wkt.length(); at++) {
            if (wkt.charAt(at) == '(') {
                // A multipolygon takes three levels of its own.
                Geoshape.checkDepth(++depth - 3);
            } else if (wkt.charAt(at) == ')') {
                checkArgument(--depth > 0 || at == wkt.length() - 1, "Not WKT: text follows the shape");
            }
        }
    }

    static String write(Geoshape shape) {
        double[] numbers = shape.numbers();
        return switch (shape.getType()) {
            case CIRCLE -> "BUFFER (POINT " + body(shape) + ", " + number(numbers[2] * DistanceUtils.KM_TO_DEG) + ")";
            case BOX ->
                bracketed(
                        "ENVELOPE ",
                        DoubleStream.of(numbers[0], numbers[2], numbers[3], numbers[1])
                                .mapToObj(Wkt::number));
            case LINE -> "LINESTRING " + body(shape);
            default -> shape.getType() + " " + body(shape);
        };
    }

    private static String body(Geoshape shape) {
        if (!shape.parts().isEmpty()) {
            return bracketed(
                    "",
                    shape.parts().stream()
                            .map(shape.getType() == Geoshape.Type.GEOMETRYCOLLECTION ? Wkt::write : Wkt::body));
        }
        double[] numbers = shape.numbers();
        return bracketed(
                "",
                IntStream.range(0, numbers.length / 2)
                        .mapToObj(at -> number(numbers[2 * at]) + " " + number(numbers[2 * at + 1])));
    }

    private static String bracketed(String name, Stream<String> items) {
        return items.collect(Collectors.joining(", ", name + "(", ")"));
    }

    private static String number(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
