package dev.cardea.attribute;

import com.google.common.base.Suppliers;
import dev.cardea.attribute.Geoshape.Bounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryComponentFilter;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/**
 * The points of a shape, as circles on the sphere and flat pieces in the plane of longitude and latitude. JTS relates
 * the flat pieces. Spatial4j would relate a circle to a polygon as if both were flat, so {@link Cap} does that.
 */
final class Region {
    /** A point, line or polygon, with a quick test of positions. */
    private record Piece(Geometry geometry, Envelope envelope, Predicate<Coordinate> covers) {}

    private final List<Cap> caps = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private final Supplier<Geometry> flat =
            Suppliers.memoize(() -> shareable(Geometries.FACTORY.createGeometryCollection(
                    pieces.stream().map(Piece::geometry).toArray(Geometry[]::new))));
    private final Supplier<Geometry> outside = Suppliers.memoize(() -> shareable(worldLessPolygons()));

    Region(Geoshape shape) {
        add(shape);
    }

    private void add(Geoshape shape) {
        double[] numbers = shape.numbers();
        switch (shape.getType()) {
            case CIRCLE -> caps.add(new Cap(numbers[0], numbers[1], numbers[2]));
            case POINT -> addBox(numbers[0], numbers[1], numbers[0], numbers[1]);
            case BOX -> addBox(numbers[0], numbers[1], numbers[2], numbers[3]);
            case LINE -> {
                Coordinate[] line = Geometries.coordinates(shape);
                addPiece(Geometries.FACTORY.createLineString(line), at -> PointLocation.isOnLine(at, line));
            }
            case POLYGON -> {
                Polygon polygon = Geometries.polygon(shape);
                IndexedPointInAreaLocator locator = new IndexedPointInAreaLocator(polygon);
                addPiece(polygon, at -> locator.locate(at) != Location.EXTERIOR);
            }
            default -> shape.parts().forEach(this::add);
        }
    }

    private void addBox(double west, double south, double east, double north) {
        if (west > east) {
            addBox(west, south, 180, north);
            addBox(-180, south, east, north);
        } else {
            addPiece(Geometries.FACTORY.toGeometry(new Envelope(west, east, south, north)), at -> true);
        }
    }

    private void addPiece(Geometry geometry, Predicate<Coordinate> coversInsideEnvelope) {
        pieces.add(new Piece(shareable(geometry), geometry.getEnvelopeInternal(), coversInsideEnvelope));
    }

    /** JTS caches envelopes on first use, without a lock, so they are filled in before threads share a geometry. */
    private static Geometry shareable(Geometry geometry) {
        geometry.apply((GeometryComponentFilter) Geometry::getEnvelopeInternal);
        return geometry;
    }

    boolean covers(double longitude, double latitude) {
        for (Cap cap : caps) {
            if (cap.covers(longitude, latitude)) {
                return true;
            }
        }
        for (Piece piece : pieces) {
            if (piece.envelope().covers(longitude, latitude)
                    && piece.covers().test(new Coordinate(longitude, latitude))) {
                return true;
            }
        }
        return false;
    }

    boolean intersects(Region other) {
        return caps.stream()
                        .anyMatch(cap ->
                                other.caps.stream().anyMatch(cap::intersects) || cap.intersects(other.flat.get()))
                || other.caps.stream().anyMatch(cap -> cap.intersects(flat.get()))
                || RelateNG.relate(flat.get(), other.flat.get(), RelatePredicate.intersects());
    }

    /** Each part of the other must lie in one of the circles, or in the flat pieces taken together. */
    boolean covers(Region other) {
        return other.caps.stream()
                        .allMatch(inner -> caps.stream().anyMatch(cap -> cap.covers(inner))
                                || (!pieces.isEmpty() && !inner.intersects(outside.get())))
                && other.pieces.stream()
                        .map(Piece::geometry)
                        .allMatch(inner -> caps.stream().anyMatch(cap -> cap.covers(inner))
                                || RelateNG.relate(flat.get(), inner, RelatePredicate.covers()));
    }

    private Geometry worldLessPolygons() {
        Geometry world = Geometries.FACTORY.toGeometry(new Envelope(-180, 180, -90, 90));
        List<Geometry> polygons = pieces.stream()
                .map(Piece::geometry)
                .filter(Polygon.class::isInstance)
                .toList();
        return polygons.isEmpty()
                ? world
                : OverlayNGRobust.overlay(world, OverlayNGRobust.union(polygons), OverlayNG.DIFFERENCE);
    }

    /** What touches the antimeridian from the west has a box of its own, so that a shape across it stays narrow. */
    List<Bounds> bounds() {
        Envelope eastmost = new Envelope();
        Envelope rest = new Envelope();
        Stream.concat(pieces.stream().map(Piece::envelope), caps.stream().flatMap(cap -> cap.envelopes().stream()))
                .forEach(part -> (part.getMaxX() < 180 ? rest : eastmost).expandToInclude(part));
        return Stream.of(eastmost, rest)
                .filter(box -> !box.isNull())
                .map(box -> new Bounds(box.getMinY(), box.getMinX(), box.getMaxY(), box.getMaxX()))
                .toList();
    }
}
