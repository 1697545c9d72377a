package dev.cardea.attribute;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

import java.util.List;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.spatial4j.distance.DistanceUtils;

/** A circle on the sphere. Distances are compared as haversines, which keep their precision for small circles. */
final class Cap {
    /** Widens the bounds by more than rounding can move the rim, in radians (some 60 cm). */
    private static final double MARGIN = 1e-7;

    private final double longitude;
    private final double latitude;
    private final double cosLatitude;
    private final double radius;
    private final double rim;

    Cap(double longitude, double latitude, double radiusKm) {
        this.longitude = longitude;
        this.latitude = latitude;
        this.cosLatitude = cos(toRadians(latitude));
        this.radius = Math.min(PI, radiusKm / DistanceUtils.EARTH_MEAN_RADIUS_KM);
        this.rim = haversine(radius);
    }

    boolean covers(double x, double y) {
        return abs(toRadians(y - latitude)) <= radius + MARGIN && haversineTo(x, y) <= rim;
    }

    boolean intersects(Cap other) {
        return angleTo(other) <= radius + other.radius;
    }

    boolean covers(Cap other) {
        return radius >= PI || angleTo(other) + other.radius <= radius;
    }

    boolean intersects(Geometry flat) {
        return SimplePointInAreaLocator.isContained(new Coordinate(longitude, latitude), flat) || reaches(flat, true);
    }

    boolean covers(Geometry flat) {
        Coordinate antipode = new Coordinate(longitude > 0 ? longitude - 180 : longitude + 180, -latitude);
        return radius >= PI || !(SimplePointInAreaLocator.isContained(antipode, flat) || reaches(flat, false));
    }

    List<Envelope> envelopes() {
        double reach = radius + MARGIN;
        double south = latitude - toDegrees(reach);
        double north = latitude + toDegrees(reach);
        if (south <= -90 || north >= 90) {
            return List.of(new Envelope(-180, 180, Math.max(south, -90), Math.min(north, 90)));
        }
        double halfWidth = toDegrees(Math.asin(Math.min(1, sin(reach) / cosLatitude)));
        double west = longitude - halfWidth;
        double east = longitude + halfWidth;
        if (west > -180 && east < 180) {
            return List.of(new Envelope(west, east, south, north));
        }
        return List.of(
                new Envelope(west > -180 ? west : west + 360, 180, south, north),
                new Envelope(-180, east < 180 ? east : east - 360, south, north));
    }

    /** Whether a point or an edge of the geometry gets inside the circle, or else outside it. */
    private boolean reaches(Geometry flat, boolean inside) {
        for (int part = 0; part < flat.getNumGeometries(); part++) {
            Geometry piece = flat.getGeometryN(part);
            Geometry paths = piece instanceof Polygon ? piece.getBoundary() : piece;
            for (int path = 0; path < paths.getNumGeometries(); path++) {
                Coordinate[] points = paths.getGeometryN(path).getCoordinates();
                for (int at = 0; at < points.length; at++) {
                    if (covers(points[at].x, points[at].y) == inside
                            || (at > 0 && reachesBetween(points[at - 1], points[at], inside))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /**
     * Halves an edge until some point is on the wanted side of the rim, or none can be: between two points, a function
     * strays from their chord by at most an eighth of its second derivative, and {@code slack} bounds that.
     */
    private boolean reachesBetween(Coordinate from, Coordinate to, boolean inside) {
        double dx = abs(toRadians(to.x - from.x));
        double dy = abs(toRadians(to.y - from.y));
        double slack = (dy * dy + cosLatitude * dx * (2 * dy + dx * Math.min(1, cos(toRadians(from.y)) + dy))) / 16;
        double gap = Math.min(abs(haversineTo(from.x, from.y) - rim), abs(haversineTo(to.x, to.y) - rim));
        if (slack < gap || slack < rim * 1e-12 + 1e-22) {
            return false;
        }
        Coordinate middle = new Coordinate((from.x + to.x) / 2, (from.y + to.y) / 2);
        return covers(middle.x, middle.y) == inside
                || reachesBetween(from, middle, inside)
                || reachesBetween(middle, to, inside);
    }

    private double angleTo(Cap other) {
        return 2 * Math.asin(Math.sqrt(haversineTo(other.longitude, other.latitude)));
    }

    private double haversineTo(double x, double y) {
        return Math.min(
                1,
                haversine(toRadians(y - latitude))
                        + cosLatitude * cos(toRadians(y)) * haversine(toRadians(x - longitude)));
    }

    private static double haversine(double angle) {
        double sine = sin(angle / 2);
        return sine * sine;
    }
}
