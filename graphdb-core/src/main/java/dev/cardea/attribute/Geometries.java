package dev.cardea.attribute;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;
import org.locationtech.spatial4j.context.SpatialContext;
import org.locationtech.spatial4j.context.jts.DatelineRule;
import org.locationtech.spatial4j.context.jts.JtsSpatialContextFactory;
import org.locationtech.spatial4j.distance.DistanceUtils;
import org.locationtech.spatial4j.shape.Circle;
import org.locationtech.spatial4j.shape.Point;
import org.locationtech.spatial4j.shape.Rectangle;
import org.locationtech.spatial4j.shape.Shape;
import org.locationtech.spatial4j.shape.ShapeCollection;
import org.locationtech.spatial4j.shape.jts.JtsGeometry;

/** Translates between shapes and the classes of JTS and Spatial4j. */
final class Geometries {
    static final GeometryFactory FACTORY = new GeometryFactory();

    /** Loaded only by those who use it. */
    static final class Spatial4j {
        static final SpatialContext CONTEXT = context();

        private static SpatialContext context() {
            JtsSpatialContextFactory factory = new JtsSpatialContextFactory();
            factory.datelineRule = DatelineRule.none;
            return factory.newSpatialContext();
        }

        private Spatial4j() {}
    }

    private Geometries() {}

    static void checkPolygon(Geoshape polygon) {
        for (Geoshape ring : polygon.parts()) {
            checkArgument(
                    ring.size() >= 4 && ring.getPoint(0).equals(ring.getPoint(ring.size() - 1)),
                    "A polygon's ring needs at least 4 points, and must end where it starts");
        }
        TopologyValidationError error = new IsValidOp(polygon(polygon)).getValidationError();
        checkArgument(error == null, "Not a valid polygon: %s", error);
    }

    static Polygon polygon(Geoshape polygon) {
        LinearRing[] rings = polygon.parts().stream()
                .map(ring -> FACTORY.createLinearRing(coordinates(ring)))
                .toArray(LinearRing[]::new);
        return FACTORY.createPolygon(rings[0], Arrays.copyOfRange(rings, 1, rings.length));
    }

    static Coordinate[] coordinates(Geoshape shape) {
        double[] numbers = shape.numbers();
        return IntStream.range(0, numbers.length / 2)
                .mapToObj(at -> new Coordinate(numbers[2 * at], numbers[2 * at + 1]))
                .toArray(Coordinate[]::new);
    }

    static Geoshape fromJts(Geometry geometry) {
        checkArgument(!geometry.isEmpty(), "A shape cannot be empty");
        if (geometry instanceof org.locationtech.jts.geom.Point point) {
            return Geoshape.point(point.getY(), point.getX());
        }
        if (geometry instanceof LineString) {
            return Geoshape.line(Arrays.stream(geometry.getCoordinates())
                    .map(at -> new double[] {at.x, at.y})
                    .toList());
        }
        if (geometry instanceof Polygon polygon) {
            Stream<LinearRing> holes =
                    IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN);
            return Geoshape.of(
                    Geoshape.Type.POLYGON,
                    Stream.concat(Stream.of(polygon.getExteriorRing()), holes)
                            .map(Geometries::fromJts)
                            .toList());
        }
        return Geoshape.of(
                Geoshape.Type.valueOf(Ascii.toUpperCase(geometry.getGeometryType())),
                IntStream.range(0, geometry.getNumGeometries())
                        .mapToObj(at -> fromJts(geometry.getGeometryN(at)))
                        .toList());
    }

    static Geoshape fromSpatial4j(Shape shape) {
        if (shape instanceof Point point) {
            return Geoshape.point(point.getY(), point.getX());
        }
        if (shape instanceof Circle circle) {
            // Rounding undoes the error of the trip through degrees, so that 50 km stays 50 km.
            double radius =
                    new BigDecimal(circle.getRadius() * DistanceUtils.DEG_TO_KM, new MathContext(14)).doubleValue();
            return Geoshape.circle(circle.getCenter().getY(), circle.getCenter().getX(), radius);
        }
        if (shape instanceof Rectangle box) {
            return Geoshape.box(box.getMinY(), box.getMinX(), box.getMaxY(), box.getMaxX());
        }
        if (shape instanceof JtsGeometry geometry) {
            return fromJts(geometry.getGeom());
        }
        if (shape instanceof ShapeCollection<?> collection) {
            return Geoshape.of(
                    Geoshape.Type.GEOMETRYCOLLECTION,
                    collection.getShapes().stream()
                            .map(Geometries::fromSpatial4j)
                            .toList());
        }
        throw new IllegalArgumentException(
                "Spatial4j's " + shape.getClass().getSimpleName() + " is not a supported shape");
    }
}
