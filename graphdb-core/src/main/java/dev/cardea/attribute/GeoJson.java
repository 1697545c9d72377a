package dev.cardea.attribute;

import static dev.cardea.attribute.ShapeConversion.items;
import static dev.cardea.attribute.ShapeConversion.unexpected;

import com.google.common.collect.ImmutableBiMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/**
 * GeoJSON as maps and lists, with JanusGraph's two additions: a {@code Circle}, and a box as the polygon that runs
 * clockwise from its south-west corner. Where that reading would be wrong, a member {@code box} says so.
 */
final class GeoJson {
    private static final ImmutableBiMap<Geoshape.Type, String> NAMES = ImmutableBiMap.of(
            Geoshape.Type.POINT,
            "Point",
            Geoshape.Type.CIRCLE,
            "Circle",
            Geoshape.Type.LINE,
            "LineString",
            Geoshape.Type.POLYGON,
            "Polygon",
            Geoshape.Type.MULTIPOINT,
            "MultiPoint",
            Geoshape.Type.MULTILINESTRING,
            "MultiLineString",
            Geoshape.Type.MULTIPOLYGON,
            "MultiPolygon",
            Geoshape.Type.GEOMETRYCOLLECTION,
            "GeometryCollection");

    /** Loaded only by those who want text. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

    private GeoJson() {}

    static String text(Geoshape shape) {
        return Json.MAPPER.valueToTree(write(shape)).toString();
    }

    static Geoshape parse(String json) {
        try {
            return read(Json.MAPPER.readValue(json, Map.class));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("Not GeoJSON: " + e.getOriginalMessage(), e);
        }
    }

    static Map<String, Object> write(Geoshape shape) {
        Geoshape.Type type = shape.getType();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("type", NAMES.getOrDefault(type, "Polygon"));
        if (type == Geoshape.Type.GEOMETRYCOLLECTION) {
            json.put("geometries", shape.parts().stream().map(GeoJson::write).toList());
            return json;
        }
        json.put("coordinates", coordinates(shape));
        if (type == Geoshape.Type.CIRCLE) {
            json.put("radius", shape.getRadius());
            json.put("properties", Map.of("radius_units", "km"));
        } else if (type == Geoshape.Type.BOX && shape.numbers()[0] > shape.numbers()[2]) {
            json.put("box", true);
        } else if (type == Geoshape.Type.POLYGON && isBox(shape.parts(), null)) {
            json.put("box", false);
        }
        return json;
    }

    private static List<?> coordinates(Geoshape shape) {
        double[] numbers = shape.numbers();
        return switch (shape.getType()) {
            case POINT, CIRCLE -> List.of(numbers[0], numbers[1]);
            case BOX -> List.of(pairs(ring(numbers[0], numbers[1], numbers[2], numbers[3])));
            case LINE -> pairs(numbers);
            default -> shape.parts().stream().map(GeoJson::coordinates).toList();
        };
    }

    private static List<List<Double>> pairs(double[] numbers) {
        return IntStream.range(0, numbers.length / 2)
                .mapToObj(at -> List.of(numbers[2 * at], numbers[2 * at + 1]))
                .toList();
    }

    private static double[] ring(double west, double south, double east, double north) {
        return new double[] {west, south, west, north, east, north, east, south, west, south};
    }

    private static boolean isBox(List<Geoshape> rings, @Nullable Object stated) {
        if (rings.size() != 1 || rings.get(0).size() != 5) {
            return false;
        }
        double[] ring = rings.get(0).numbers();
        return ring[1] <= ring[5]
                && Arrays.equals(ring, ring(ring[0], ring[1], ring[4], ring[5]))
                && (stated instanceof Boolean box ? box : ring[0] <= ring[4]);
    }

    static Geoshape read(Map<?, ?> json) {
        return read(json.get("geometry") instanceof Map<?, ?> geometry ? geometry : json, 0);
    }

    private static Geoshape read(@Nullable Object value, int depth) {
        Geoshape.checkDepth(depth);
        if (!(value instanceof Map<?, ?> json)) {
            throw unexpected("a GeoJSON geometry", value);
        }
        Geoshape.Type type =
                json.get("type") instanceof String name ? NAMES.inverse().get(name) : null;
        if (type == null) {
            throw unexpected("a GeoJSON geometry type", json.get("type"));
        }
        Object coordinates = json.get("coordinates");
        if (type == Geoshape.Type.GEOMETRYCOLLECTION) {
            return Geoshape.of(
                    type,
                    items(json.get("geometries")).stream()
                            .map(part -> read(part, depth + 1))
                            .toList());
        }
        if (type == Geoshape.Type.CIRCLE) {
            Object units =
                    json.get("properties") instanceof Map<?, ?> properties ? properties.get("radius_units") : null;
            if (units != null && !units.equals("km")) {
                throw unexpected("a radius in km", units);
            }
            double[] centre = position(coordinates);
            return Geoshape.circle(centre[1], centre[0], ShapeConversion.number(json.get("radius")));
        }
        if (type == Geoshape.Type.POLYGON) {
            List<Geoshape> rings = parts(Geoshape.Type.LINE, coordinates);
            if (isBox(rings, json.get("box"))) {
                double[] ring = rings.get(0).numbers();
                return Geoshape.box(ring[1], ring[0], ring[5], ring[4]);
            }
            return Geoshape.of(type, rings);
        }
        return ofCoordinates(type, coordinates);
    }

    private static Geoshape ofCoordinates(Geoshape.Type type, @Nullable Object coordinates) {
        return switch (type) {
            case POINT -> {
                double[] position = position(coordinates);
                yield Geoshape.point(position[1], position[0]);
            }
            case LINE ->
                Geoshape.line(items(coordinates).stream().map(GeoJson::position).toList());
            case MULTIPOINT -> Geoshape.of(type, parts(Geoshape.Type.POINT, coordinates));
            case MULTIPOLYGON -> Geoshape.of(type, parts(Geoshape.Type.POLYGON, coordinates));
            default -> Geoshape.of(type, parts(Geoshape.Type.LINE, coordinates));
        };
    }

    private static List<Geoshape> parts(Geoshape.Type type, @Nullable Object coordinates) {
        return items(coordinates).stream()
                .map(part -> ofCoordinates(type, part))
                .toList();
    }

    /** GeoJSON allows an altitude, which shapes do not keep. */
    private static double[] position(@Nullable Object value) {
        double[] numbers = ShapeConversion.numbers(value);
        if (numbers.length != 2 && numbers.length != 3) {
            throw unexpected("a longitude and a latitude", numbers.length + " numbers");
        }
        return Arrays.copyOf(numbers, 2);
    }
}
