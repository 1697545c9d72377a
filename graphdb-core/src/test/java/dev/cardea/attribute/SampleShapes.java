package dev.cardea.attribute;

import java.util.ArrayList;
import java.util.List;

/** One shape of each kind, with coordinates that rounding would spoil. */
public final class SampleShapes {
    public static final Geoshape HOLED =
            Geoshape.fromWkt("POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (4 4, 6 4, 6 6, 4 6, 4 4))");

    private SampleShapes() {}

    /** Those that JanusGraph's formats can hold. */
    public static List<Geoshape> plain() {
        return List.of(
                Geoshape.point(37.97, 23.72),
                Geoshape.circle(37.97, 23.72, 50),
                Geoshape.box(37, 23, 38.5, 24),
                Geoshape.fromWkt("LINESTRING (1 2, 3 4.5, -5 6)"),
                Geoshape.fromWkt("POLYGON ((23 37, 24 37, 23.5 38, 23 37))"),
                Geoshape.fromWkt("MULTIPOINT ((1 2), (3 4))"),
                Geoshape.fromWkt("MULTILINESTRING ((1 2, 3 4), (5 6, 7 8))"),
                Geoshape.fromWkt("MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0)), ((5 5, 6 5, 6 6, 5 5)))"),
                Geoshape.fromWkt("GEOMETRYCOLLECTION (POINT (1 2), LINESTRING (1 2, 3 4))"));
    }

    public static List<Geoshape> all() {
        List<Geoshape> shapes = new ArrayList<>(plain());
        shapes.add(Geoshape.point(1 / 3.0, 1e-9));
        shapes.add(Geoshape.circle(-89.123456789, 180, 0.1 + 0.2));
        shapes.add(Geoshape.box(-1, 179, 1, -179));
        shapes.add(Geoshape.box(1, 2, 1, 2));
        shapes.add(Geoshape.fromWkt("POLYGON ((0 0, 0 1, 1 1, 1 0, 0 0))"));
        shapes.add(Geoshape.fromWkt("POLYGON ((1 0, 1 1, 0 1, 0 0, 1 0))"));
        shapes.add(HOLED);
        shapes.add(Geoshape.of(Geoshape.Type.MULTIPOLYGON, List.of(HOLED)));
        shapes.add(Geoshape.of(Geoshape.Type.GEOMETRYCOLLECTION, List.copyOf(shapes)));
        return shapes;
    }
}
