package dev.cardea.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.attribute.Geoshape;
import dev.cardea.loader.records.FileFormat;
import dev.cardea.loader.records.TextType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** Seeded graphs full of awkward names and values. */
final class RandomGraphs {
    private static final List<String> PIECES = List.of(
            "a", "Zoë", "迟", "👩‍🔧", " ", ",", ";", "\\", "\"", "'", "=", "-", "+1", "@", "\n", "\r", "\t", ":", "<&>",
            "]]>", "007", "1.5", "true", "#", "\u2003", "\u0085");

    private static final List<TextType> TYPES = List.of(TextType.values());

    private final Random random;
    private final FileFormat format;

    RandomGraphs(long seed, FileFormat format) {
        this.random = new Random(seed);
        this.format = format;
    }

    /** Adds only what the format can hold. */
    void fill(Graph graph) {
        boolean holdsAll = format == FileFormat.GRAPHSON;
        List<String> keys = IntStream.range(0, 5)
                .mapToObj(i -> (i == 0 ? "=" : "k") + text() + i)
                .toList();
        List<Vertex> vertices = new ArrayList<>();
        for (int i = random.nextInt(12); i >= 0; i--) {
            Vertex vertex = graph.addVertex(T.id, id(i), T.label, "L" + text());
            vertices.add(vertex);
            for (String key : keys) {
                int type = random.nextInt(Integer.MAX_VALUE);
                for (int count = random.nextInt(format == FileFormat.GRAPHML ? 2 : 4); count > 0; count--) {
                    VertexProperty<Object> property = vertex.property(
                            VertexProperty.Cardinality.list, key, holdsAll ? anyValue(2) : flatValue(type));
                    if (holdsAll && random.nextBoolean()) {
                        property.property(pick(keys), anyValue(2));
                    }
                }
            }
        }
        for (int i = random.nextInt(20); i > 0; i--) {
            Edge edge = pick(vertices).addEdge(pick(List.of("x", "-y;", "z" + text())), pick(vertices), T.id, id(i));
            for (int count = random.nextInt(3); count > 0; count--) {
                int type = random.nextInt(Integer.MAX_VALUE);
                boolean isList = format != FileFormat.GRAPHML && random.nextInt(4) == 0;
                edge.property(
                        pick(keys),
                        holdsAll
                                ? anyValue(2)
                                : isList
                                        ? Stream.generate(() -> flatValue(type))
                                                .limit(1L + random.nextInt(3))
                                                .toList()
                                        : flatValue(type));
            }
        }
        graph.tx().commit();
    }

    private Object id(int number) {
        return switch (random.nextInt(format == FileFormat.GRAPHSON ? 6 : 4)) {
            case 0 -> (long) number;
            case 1 -> -(1L << 53) - number;
            case 2 -> "00" + number;
            case 3 -> text() + "_" + number;
            case 4 -> Integer.toString(number);
            default -> new UUID(random.nextLong(), number);
        };
    }

    private String text() {
        return Stream.generate(() -> pick(PIECES)).limit(random.nextInt(4)).collect(Collectors.joining());
    }

    private Object flatValue(int type) {
        Instant moment = Instant.ofEpochSecond(
                random.nextLong(-100_000_000_000L, 400_000_000_000L), pick(List.of(0, 5_000_000, 123_456_789)));
        ZonedDateTime zoned = moment.atZone(ZoneId.of(pick(List.of("Z", "Europe/Paris", "-09:30"))));
        return switch (type % 3 == 0 ? TextType.STRING : TYPES.get(type / 3 % TYPES.size())) {
            case STRING -> text();
            case BOOL -> random.nextBoolean();
            case BYTE -> (byte) random.nextInt();
            case SHORT -> (short) random.nextInt();
            case INT -> random.nextInt();
            case LONG -> random.nextLong();
            case FLOAT -> pick(List.of(Float.intBitsToFloat(random.nextInt()), Float.NaN, -0f, 1.234f));
            case DOUBLE ->
                pick(List.of(Double.longBitsToDouble(random.nextLong()), Double.NEGATIVE_INFINITY, -0.0, 1.234));
            case BIGINT -> new BigInteger(100, random).negate();
            case BIGDECIMAL -> BigDecimal.valueOf(random.nextInt(10_000), random.nextInt(-3, 6));
            case CHAR -> pick(List.of('a', ' ', '=', '\'', ';', '\\', '\n', '迟'));
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case DATE -> zoned.toOffsetDateTime();
            case JAVADATE -> Date.from(moment);
            case INSTANT -> moment;
            case ZONEDDATETIME -> zoned;
            case LOCALDATETIME -> zoned.toLocalDateTime();
            case LOCALDATE -> zoned.toLocalDate();
            case LOCALTIME -> zoned.toLocalTime();
            case TIME -> zoned.toOffsetDateTime().toOffsetTime();
            case DURATION -> Duration.ofNanos(random.nextLong());
            case PERIOD -> Period.of(random.nextInt(3), random.nextInt(3), -random.nextInt(3));
            case GEOSHAPE ->
                pick(List.of(
                        Geoshape.point(random.nextDouble(-90, 90), random.nextDouble(-180, 180)),
                        Geoshape.box(1, 2, 3, 4.5),
                        Geoshape.fromWkt("LINESTRING (1 2, 3 4)")));
            case BINARY -> text().getBytes(UTF_8);
        };
    }

    private Object anyValue(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(12)) {
            case 0 ->
                Stream.generate(() -> anyValue(depth - 1))
                        .limit(random.nextInt(3))
                        .toList();
            case 1 -> Set.of(random.nextInt(), text());
            case 2 -> Map.of(text(), anyValue(depth - 1), random.nextLong(), "\0");
            case 3 ->
                pick(List.of(
                        new int[] {1, -2},
                        new double[] {0.5},
                        new String[] {text()},
                        Geoshape.circle(38, 23, random.nextDouble(1, 100))));
            default -> flatValue(random.nextInt(Integer.MAX_VALUE));
        };
    }

    private <E> E pick(List<E> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
