package dev.cardea.attribute;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.locationtech.spatial4j.distance.DistanceUtils;
import org.locationtech.spatial4j.shape.Shape;
import org.locationtech.spatial4j.shape.ShapeFactory;

/**
 * An immutable shape on the Earth, in degrees. Circles and distances are measured on a sphere. Other edges are
 * straight in longitude and latitude, as in GeoJSON, so only boxes and circles can cross the antimeridian.
 *
 * <p>Separate arguments come latitude first; pairs in arrays, WKT and GeoJSON come longitude first. Every factory
 * throws {@link IllegalArgumentException} for what is no valid shape.
 */
public final class Geoshape {
    /** How deep collections may nest. */
    public static final int MAX_DEPTH = 16;

    /** The order is part of the stored format. */
    public enum Type {
        POINT,
        CIRCLE,
        BOX,
        LINE,
        POLYGON,
        MULTIPOINT,
        MULTILINESTRING,
        MULTIPOLYGON,
        GEOMETRYCOLLECTION
    }

    /** A box that does not cross the antimeridian. */
    public record Bounds(double south, double west, double north, double east) {}

    /** A position. */
    public record Point(double latitude, double longitude) {
        public double getLatitude() {
            return latitude;
        }

        public double getLongitude() {
            return longitude;
        }

        /** The great-circle distance in kilometres. */
        public double distance(Point other) {
            return DistanceUtils.EARTH_MEAN_RADIUS_KM
                    * DistanceUtils.distHaversineRAD(
                            Math.toRadians(latitude),
                            Math.toRadians(longitude),
                            Math.toRadians(other.latitude),
                            Math.toRadians(other.longitude));
        }
    }

    private static final double[] NO_NUMBERS = {};

    private final Type type;
    /** Pairs of longitude and latitude; a circle's centre is followed by its radius. */
    private final double[] numbers;

    private final List<Geoshape> parts;
    private volatile @Nullable Region region;

    Geoshape(Type type, double[] numbers, List<Geoshape> parts) {
        this.type = type;
        this.numbers = numbers;
        this.parts = parts;
    }

    public static Geoshape point(double latitude, double longitude) {
        return ofPairs(Type.POINT, longitude, latitude);
    }

    public static Geoshape circle(double latitude, double longitude, double radiusKm) {
        checkArgument(
                radiusKm > 0 && Double.isFinite(radiusKm),
                "A circle's radius must be a positive number, not %s",
                radiusKm);
        double[] centre = point(latitude, longitude).numbers;
        return new Geoshape(Type.CIRCLE, new double[] {centre[0], centre[1], radiusKm}, List.of());
    }

    /** A box, which crosses the antimeridian if its west is greater than its east. */
    public static Geoshape box(double south, double west, double north, double east) {
        Geoshape box = ofPairs(Type.BOX, west, south, east, north);
        checkArgument(south <= north, "A box's south (%s) lies north of its north (%s)", south, north);
        return box;
    }

    /** A line through two or more pairs of longitude and latitude. */
    public static Geoshape line(List<double[]> coordinates) {
        checkArgument(coordinates.size() >= 2, "A line needs at least 2 points, not %s", coordinates.size());
        double[] pairs = new double[2 * coordinates.size()];
        int at = 0;
        for (double[] pair : coordinates) {
            checkArgument(pair.length == 2, "A position is a longitude and a latitude, not %s numbers", pair.length);
            pairs[at++] = pair[0];
            pairs[at++] = pair[1];
        }
        return ofPairs(Type.LINE, pairs);
    }

    /** A polygon inside a closed ring of longitude and latitude pairs. */
    public static Geoshape polygon(List<double[]> ring) {
        return of(Type.POLYGON, List.of(line(ring)));
    }

    /**
     * A shape made of {@linkplain #parts() parts}: a polygon of closed lines (the outline, then its holes), a
     * multi-shape of points, lines or polygons, or a collection of any shapes.
     */
    public static Geoshape of(Type type, List<Geoshape> parts) {
        Type partType =
                switch (type) {
                    case POLYGON, MULTILINESTRING -> Type.LINE;
                    case MULTIPOINT -> Type.POINT;
                    case MULTIPOLYGON -> Type.POLYGON;
                    case GEOMETRYCOLLECTION -> null;
                    default -> throw new IllegalArgumentException("A " + type + " has no parts");
                };
        checkArgument(!parts.isEmpty(), "A %s cannot be empty", type);
        for (Geoshape part : parts) {
            checkArgument(partType == null || part.type == partType, "A %s cannot hold a %s", type, part.type);
        }
        Geoshape shape = new Geoshape(type, NO_NUMBERS, List.copyOf(parts));
        checkDepth(shape.depth());
        if (type == Type.POLYGON) {
            Geometries.checkPolygon(shape);
        }
        return shape;
    }

    /** Reads Well-Known Text, with Spatial4j's {@code ENVELOPE} for boxes and {@code BUFFER} for circles. */
    public static Geoshape fromWkt(String wkt) {
        return Wkt.read(wkt);
    }

    /** The shape that a Spatial4j shape describes. */
    public static Geoshape geoshape(Shape shape) {
        return Geometries.fromSpatial4j(shape);
    }

    /** Spatial4j's builders, whose results {@link #geoshape} takes. */
    public static ShapeFactory getShapeFactory() {
        return Geometries.Spatial4j.CONTEXT.getShapeFactory();
    }

    public static ShapeFactory.MultiShapeBuilder<Shape> getGeometryCollectionBuilder() {
        return getShapeFactory().multiShape(Shape.class);
    }

    /**
     * Reads a shape from WKT; from a GeoJSON geometry or feature as a map; or from two, three or four numbers (a point,
     * circle or box, latitude first) in an array, a list, or text with commas or semicolons.
     */
    public static Geoshape convert(@Nullable Object value) {
        return value instanceof Geoshape shape ? shape : ShapeConversion.convert(value);
    }

    /** Reads what {@link #toBytes} wrote. */
    public static Geoshape fromBytes(byte[] bytes) {
        return ShapeBytes.read(bytes);
    }

    /** The stored form, which is exact, and equal for equal shapes. */
    public byte[] toBytes() {
        return ShapeBytes.write(this);
    }

    public Type getType() {
        return type;
    }

    /** A polygon's rings, or the members of a multi-shape or collection; empty for other shapes. */
    public List<Geoshape> parts() {
        return parts;
    }

    /** How many points define it: one for a circle, two for a box. */
    public int size() {
        return numbers.length / 2 + parts.stream().mapToInt(Geoshape::size).sum();
    }

    /** A point's position or a circle's centre. */
    public Point getPoint() {
        checkState(type == Type.POINT || type == Type.CIRCLE, "A %s has no single point", type);
        return getPoint(0);
    }

    /** One of the points that define it, counting through its parts in order. */
    public Point getPoint(int position) {
        int rest = position;
        for (Geoshape part : parts) {
            if (rest < part.size()) {
                return part.getPoint(rest);
            }
            rest -= part.size();
        }
        Objects.checkIndex(rest, numbers.length / 2);
        return new Point(numbers[2 * rest + 1], numbers[2 * rest]);
    }

    /** A circle's radius in kilometres. */
    public double getRadius() {
        checkState(type == Type.CIRCLE, "A %s has no radius", type);
        return numbers[2];
    }

    public double getRadiusMeters() {
        return getRadius() * 1000;
    }

    /** One or two boxes that enclose it. Shapes that intersect have boxes that overlap. */
    public List<Bounds> bounds() {
        return region().bounds();
    }

    public boolean intersect(Geoshape other) {
        if (type == Type.POINT) {
            return other.region().covers(numbers[0], numbers[1]);
        }
        return other.type == Type.POINT ? other.intersect(this) : region().intersects(other.region());
    }

    public boolean disjoint(Geoshape other) {
        return !intersect(other);
    }

    public boolean within(Geoshape outer) {
        return type == Type.POINT ? intersect(outer) : outer.region().covers(region());
    }

    public boolean contains(Geoshape inner) {
        return inner.within(this);
    }

    /** Its GeoJSON geometry, from which {@link #convert} makes an equal shape. */
    public Map<String, Object> toMap() {
        return GeoJson.write(this);
    }

    public String toGeoJson() {
        return GeoJson.text(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Geoshape shape
                && type == shape.type
                && Arrays.equals(numbers, shape.numbers)
                && parts.equals(shape.parts);
    }

    @Override
    public int hashCode() {
        return (type.name().hashCode() * 31 + Arrays.hashCode(numbers)) * 31 + parts.hashCode();
    }

    /** Its Well-Known Text. */
    @Override
    public String toString() {
        return Wkt.write(this);
    }

    double[] numbers() {
        return numbers;
    }

    static void checkDepth(int depth) {
        checkArgument(depth <= MAX_DEPTH, "A shape may nest at most %s deep", MAX_DEPTH);
    }

    private int depth() {
        return type == Type.GEOMETRYCOLLECTION
                ? 1 + parts.stream().mapToInt(Geoshape::depth).max().orElse(0)
                : 0;
    }

    private Region region() {
        Region known = region;
        if (known == null) {
            known = new Region(this);
            region = known;
        }
        return known;
    }

    private static Geoshape ofPairs(Type type, double... pairs) {
        for (int at = 0; at < pairs.length; at++) {
            int limit = at % 2 == 0 ? 180 : 90;
            if (Double.isNaN(pairs[at]) || Math.abs(pairs[at]) > limit) {
                throw new IllegalArgumentException("A " + (at % 2 == 0 ? "longitude" : "latitude") + " lies between -"
                        + limit + " and " + limit + ", not at " + pairs[at]);
            }
            // Turns -0.0 into 0.0, so that one place has one form.
            pairs[at] += 0.0;
        }
        return new Geoshape(type, pairs, List.of());
    }
}
