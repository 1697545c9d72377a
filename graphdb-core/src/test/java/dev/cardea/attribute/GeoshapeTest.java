package dev.cardea.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeoshapeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0, -179.9                          | 0, 179.9, 50                        | within
            89.9, -170                         | 89.9, 10, 30                        | within
            89.9, -170                         | 89.9, 10, 20                        | disjoint
            0, -179.5                          | -1, 179, 1, -179                    | within
            0, 0                               | -1, 179, 1, -179                    | disjoint
            0, 180, 50                         | -1, 179, 1, -179                    | within
            0, 180, 50                         | -1, 179, 1, 180                     | overlaps
            90, 0, 100                         | 89, -180, 90, 180                   | within
            89.5, -180, 90, 180                | 90, 0, 100                          | within
            1, 1                               | 1, 1, 2, 2                          | within
            0, 0, 10                           | 0, 0.05, 20                         | within
            0, 0, 10                           | 0, 0.15, 10                         | overlaps
            LINESTRING (-10 60, 10 60)         | 60.4, 0, 50                         | overlaps
            LINESTRING (-10 60, 10 60)         | 60.5, 0, 50                         | disjoint
            LINESTRING (-170 0, 170 0)         | 0, 180, 2000                        | overlaps
            -80, -179, 80, 179                 | 0, 180, 19500                       | overlaps
            5, 5                               | HOLED                               | disjoint
            5, 5, 50                           | HOLED                               | disjoint
            5, 5, 300                          | HOLED                               | overlaps
            2, 2, 50                           | HOLED                               | within
            3, 3, 7, 7                         | HOLED                               | overlaps
            MULTIPOINT ((1 1), (5 5))          | HOLED                               | overlaps
            POINT (1 1)                        | LINESTRING (0 0, 2 2)               | within
            0.4, 0.4, 0.6, 0.6                 | MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0)), ((0 0, 1 1, 0 1, 0 0))) | within
            """)
    void relates(String first, String second, String relation) {
        Geoshape value = Geoshape.convert(first);
        Geoshape operand = second.equals("HOLED") ? SampleShapes.HOLED : Geoshape.convert(second);
        assertThat(Geo.geoWithin(operand).test(value)).isEqualTo(relation.equals("within"));
        assertThat(Geo.geoContains(value).test(operand)).isEqualTo(relation.equals("within"));
        assertThat(Geo.geoDisjoint(operand).test(value)).isEqualTo(relation.equals("disjoint"));
        assertThat(Geo.geoIntersect(value).test(operand)).isEqualTo(!relation.equals("disjoint"));
    }

    @Test
    void shapesThatIntersectHaveBoundsThatOverlap() {
        Random random = new Random(1);
        int met = 0;
        for (int round = 0; round < 4000; round++) {
            Geoshape a = shape(random);
            Geoshape b = shape(random);
            if (a.intersect(b) || a.within(b)) {
                met++;
                assertThat(b.intersect(a)).as("%s and %s", a, b).isTrue();
                assertThat(a.bounds())
                        .as("%s and %s", a, b)
                        .anyMatch(x -> b.bounds().stream()
                                .anyMatch(y -> x.west() <= y.east()
                                        && y.west() <= x.east()
                                        && x.south() <= y.north()
                                        && y.south() <= x.north()));
            }
        }
        assertThat(met).isGreaterThan(400);
    }

    @Test
    void aCircleMeetsALineWhereSamplesAlongItSay() {
        Random random = new Random(2);
        for (int round = 0; round < 300; round++) {
            double[] from = {degrees(random, 180), degrees(random, 90)};
            double[] to = {degrees(random, 180), degrees(random, 90)};
            Geoshape.Point centre = new Geoshape.Point(degrees(random, 90), degrees(random, 180));
            // Samples lie under 23 km apart, so the true extremes are within 12 km of theirs.
            DoubleSummaryStatistics km = IntStream.rangeClosed(0, 2000)
                    .mapToDouble(at -> centre.distance(new Geoshape.Point(
                            from[1] + (to[1] - from[1]) * at / 2000, from[0] + (to[0] - from[0]) * at / 2000)))
                    .summaryStatistics();
            Geoshape line = Geoshape.line(List.of(from, to));
            DoubleFunction<Geoshape> circle = radius -> Geoshape.circle(centre.latitude(), centre.longitude(), radius);
            assertThat(line.intersect(circle.apply(km.getMin() + 0.01)))
                    .as("%s, %s", line, centre)
                    .isTrue();
            assertThat(km.getMin() > 12 && line.intersect(circle.apply(km.getMin() - 12)))
                    .as("%s, %s", line, centre)
                    .isFalse();
            assertThat(line.within(circle.apply(km.getMax() + 12)))
                    .as("%s, %s", line, centre)
                    .isTrue();
            assertThat(km.getMax() > 1 && line.within(circle.apply(km.getMax() - 0.01)))
                    .as("%s, %s", line, centre)
                    .isFalse();
        }
    }

    private static Geoshape shape(Random random) {
        double latitude = degrees(random, 90);
        double longitude = degrees(random, 180);
        double other = degrees(random, 90);
        return switch (random.nextInt(6)) {
            case 0 -> Geoshape.point(latitude, longitude);
            case 1 ->
                Geoshape.box(Math.min(latitude, other), longitude, Math.max(latitude, other), degrees(random, 180));
            case 2 ->
                Geoshape.line(List.of(new double[] {longitude, latitude}, new double[] {degrees(random, 180), other}));
            case 3 ->
                Geoshape.of(
                        Geoshape.Type.GEOMETRYCOLLECTION,
                        List.of(
                                Geoshape.point(latitude, longitude),
                                Geoshape.circle(other, degrees(random, 180), 500)));
            default -> Geoshape.circle(latitude, longitude, Math.pow(25_000, random.nextDouble()));
        };
    }

    /** Often at or near a pole or the antimeridian. */
    private static double degrees(Random random, int limit) {
        double[] choices = {limit, limit - random.nextDouble(), limit * random.nextDouble()};
        return choices[random.nextInt(choices.length)] * (random.nextBoolean() ? 1 : -1);
    }

    @Test
    void boundsStayNarrowAcrossTheAntimeridian() {
        assertThat(Geoshape.box(-1, 179, 1, -179).bounds())
                .containsExactly(new Geoshape.Bounds(-1, 179, 1, 180), new Geoshape.Bounds(-1, -180, 1, -179));
        assertThat(Geoshape.circle(0, 179.9, 50).bounds()).hasSize(2).allMatch(box -> box.east() - box.west() < 1);
    }

    @Test
    void everyFormGivesTheShapeBack() {
        for (Geoshape shape : SampleShapes.all()) {
            assertThat(Geoshape.fromBytes(shape.toBytes())).isEqualTo(shape).hasSameHashCodeAs(shape);
            assertThat(Geoshape.convert(shape.toMap())).isEqualTo(shape);
            assertThat(Geoshape.convert(shape.toGeoJson())).isEqualTo(shape);
        }
        for (Geoshape shape :
                Iterables.concat(SampleShapes.plain(), List.of(SampleShapes.HOLED, Geoshape.box(-1, 179, 1, -179)))) {
            assertThat(Geoshape.convert(shape.toString())).isEqualTo(shape);
        }
    }

    @Test
    void theStoredFormDoesNotChange() {
        assertThat(HexFormat.of().formatHex(Geoshape.circle(1, 2, 0.5).toBytes()))
                .isEqualTo("0140000000000000003ff00000000000003fe0000000000000");
        assertThat(HexFormat.of()
                        .formatHex(Geoshape.fromWkt("MULTILINESTRING ((-0 0, 2 0))")
                                .toBytes()))
                .isEqualTo("0600000001" + "0300000004" + "0".repeat(32) + "4" + "0".repeat(31));
    }

    @Test
    void convertsWhatUsersBring() {
        Map<String, Object> feature = Map.of(
                "type", "Feature", "geometry", Map.of("type", "Point", "coordinates", List.of(23.72, 37.97, 100)));
        assertThat(Stream.of(
                                new double[] {37.97, 23.72},
                                new float[] {37.97f, 23.72f},
                                List.of(37.97, 23.72),
                                "37.97; 23.72",
                                "point[37.97,23.72]",
                                "point (23.72 37.97)",
                                feature)
                        .map(Geoshape::convert))
                .containsOnly(Geoshape.point(37.97, 23.72));
    }

    @Test
    void takesSpatial4jShapes() {
        var factory = Geoshape.getShapeFactory();
        Geoshape built = Geoshape.geoshape(Geoshape.getGeometryCollectionBuilder()
                .add(factory.pointXY(2, 1))
                .add(factory.rect(0, 1, 2, 3))
                .build());
        assertThat(built.parts()).containsExactly(Geoshape.point(1, 2), Geoshape.box(2, 0, 3, 1));
        assertThat(built.getPoint(2)).isEqualTo(new Geoshape.Point(3, 1));
    }

    @Test
    void refusesWhatIsNoShape() {
        for (Object bad : Arrays.asList(
                null,
                5,
                "",
                "Athens",
                "1",
                "91, 0",
                "0, 181",
                "NaN, 0",
                "0, 0, 0",
                "2, 0, 1, 1",
                "POINT (1)",
                "POINT (1 2) (3)",
                "POINT EMPTY",
                "ENVELOPE (1, 2)",
                "BUFFER (POINT (0 100), 1)",
                "POLYGON ((0 0, 1 1, 1 0, 0 1, 0 0))",
                "POLYGON ((0 0, 1 0, 1 1, 0 1))",
                "GEOMETRYCOLLECTION (".repeat(100_000) + ")",
                "{",
                Map.of(),
                Map.of("type", "Polygon", "coordinates", List.of()),
                List.of("a", "b"))) {
            assertThatThrownBy(() -> Geoshape.convert(bad), "%.60s", bad)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageNotContaining("\n");
        }
    }
}
