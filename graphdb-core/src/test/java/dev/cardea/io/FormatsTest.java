package dev.cardea.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.attribute.CardeaP;
import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.SampleShapes;
import dev.cardea.attribute.Text;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.GraphReader;
import org.apache.tinkerpop.gremlin.structure.io.GraphWriter;
import org.apache.tinkerpop.gremlin.structure.io.IoRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONReader;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONWriter;
import org.apache.tinkerpop.gremlin.structure.io.gryo.GryoMapper;
import org.apache.tinkerpop.gremlin.structure.io.gryo.GryoReader;
import org.apache.tinkerpop.gremlin.structure.io.gryo.GryoWriter;
import org.apache.tinkerpop.gremlin.structure.util.Attachable;
import org.apache.tinkerpop.gremlin.structure.util.star.StarGraph;
import org.apache.tinkerpop.gremlin.util.ser.NettyBufferFactory;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.kryo.Kryo;
import org.apache.tinkerpop.shaded.kryo.io.Input;
import org.apache.tinkerpop.shaded.kryo.io.Output;
import org.janusgraph.graphdb.relations.RelationIdentifier;
import org.janusgraph.graphdb.tinkerpop.JanusGraphIoRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    /** Writes a value with one registry and reads it with another. */
    enum Format {
        GRAPHSON_2,
        GRAPHSON_3,
        GRAPH_BINARY,
        GRYO;

        Object send(Object value, IoRegistry from, IoRegistry to) throws IOException {
            if (this == GRAPH_BINARY) {
                return binary(
                        value,
                        TypeSerializerRegistry.build().addRegistry(from).create(),
                        TypeSerializerRegistry.build().addRegistry(to).create());
            }
            if (this == GRYO) {
                Output out = new Output(64, -1);
                kryo(from).writeClassAndObject(out, value);
                return kryo(to).readClassAndObject(new Input(out.toBytes()));
            }
            return json(to).readValue(json(from).writeValueAsString(value), Object.class);
        }

        private ObjectMapper json(IoRegistry registry) {
            return MAPPERS.computeIfAbsent(
                    List.of(this, registry),
                    key -> GraphSONMapper.build()
                            .version(this == GRAPHSON_2 ? GraphSONVersion.V2_0 : GraphSONVersion.V3_0)
                            .addRegistry(registry)
                            .create()
                            .createMapper());
        }

        private static Kryo kryo(IoRegistry registry) {
            return KRYOS.computeIfAbsent(
                    registry,
                    key -> GryoMapper.build().addRegistry(registry).create().createMapper());
        }
    }

    private static final Map<Object, ObjectMapper> MAPPERS = new HashMap<>();
    private static final Map<Object, Kryo> KRYOS = new HashMap<>();
    private static final IoRegistry OURS = CardeaIoRegistry.instance();
    private static final IoRegistry THEIRS = JanusGraphIoRegistry.instance();

    private static Buffer buffer() {
        return new NettyBufferFactory().create(UnpooledByteBufAllocator.DEFAULT.heapBuffer());
    }

    private static Object binary(Object value, TypeSerializerRegistry from, TypeSerializerRegistry to)
            throws IOException {
        Buffer buffer = buffer();
        new GraphBinaryWriter(from).write(value, buffer);
        return new GraphBinaryReader(to).read(buffer);
    }

    private static List<Object> values() {
        OffsetDateTime moment = OffsetDateTime.parse("1500-01-02T03:04:05.123456789+05:30");
        return List.of(
                "",
                "😀",
                true,
                'c',
                (byte) -3,
                (short) 300,
                7,
                (1L << 53) + 1,
                0.1f,
                Float.NaN,
                -0.0f,
                -0.0,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                BigInteger.TEN.pow(30),
                BigInteger.ONE,
                new BigDecimal("0.12345678901234567890123450"),
                new BigDecimal("1E+3"),
                new UUID(1, 2),
                new Date(-5),
                moment,
                moment.toInstant(),
                moment.atZoneSameInstant(ZoneId.of("Europe/Athens")),
                moment.toLocalDateTime(),
                moment.toLocalDate(),
                moment.toLocalTime(),
                moment.toOffsetTime(),
                Duration.ofNanos(-1),
                Period.of(1, 2, 3),
                new byte[] {1, -2},
                new byte[0],
                new boolean[] {true},
                new char[] {'a'},
                new short[] {1},
                new int[] {1, 2},
                new int[0],
                new long[] {Long.MIN_VALUE},
                new float[] {0.1f, Float.NaN},
                new double[] {-0.0, Double.POSITIVE_INFINITY},
                new String[] {"a", ""},
                ByteBuffer.wrap(new byte[] {1, 2}),
                new ArrayList<>(List.of(
                        1, 2L, new HashSet<>(Set.of((short) 1)), new HashMap<>(Map.of(1, SampleShapes.HOLED)))));
    }

    @ParameterizedTest
    @EnumSource
    void shapesAndPredicatesComeBackExactly(Format format) throws IOException {
        for (Geoshape shape : SampleShapes.all()) {
            assertThat(format.send(shape, OURS, OURS)).isEqualTo(shape);
        }
        for (CardeaP.Kind kind : CardeaP.KINDS.values()) {
            P<Object> predicate = CardeaP.of(kind, kind instanceof Geo ? SampleShapes.HOLED : "né");
            assertThat(format.send(predicate, OURS, OURS)).isEqualTo(predicate);
        }
    }

    @ParameterizedTest
    @EnumSource(names = "GRYO", mode = EnumSource.Mode.EXCLUDE)
    void predicatesCombine(Format format) throws IOException {
        P<Object> predicate = Text.textContains("a").and(Text.textPrefix("b").negate());
        assertThat(format.send(predicate, OURS, OURS)).hasToString(predicate.toString());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyValueTypeSurvivesAFile(boolean graphson) throws IOException {
        GraphSONMapper json = CardeaIoRegistry.graphson(GraphSONVersion.V3_0);
        GryoMapper gryo = GryoMapper.build().addRegistry(OURS).create();
        GraphWriter writer = graphson
                ? GraphSONWriter.build().mapper(json).create()
                : GryoWriter.build().mapper(gryo).create();
        GraphReader reader = graphson
                ? GraphSONReader.build().mapper(json).create()
                : GryoReader.build().mapper(gryo).create();
        for (Object value : values()) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            writer.writeVertex(file, StarGraph.open().addVertex(T.id, 1L, "key", value));
            Object read = reader.readVertex(new ByteArrayInputStream(file.toByteArray()), Attachable::get)
                    .value("key");
            assertThat(read).isEqualTo(value);
        }
    }

    @ParameterizedTest
    @EnumSource
    void readsWhatJanusGraphWrites(Format format) throws Exception {
        for (Geoshape shape : SampleShapes.plain()) {
            // JanusGraph keeps a radius in degrees, which costs its last digit; reading WKT rounds that away.
            assertThat(Geoshape.fromWkt(((Geoshape) format.send(theirs(shape), THEIRS, OURS)).toString()))
                    .isEqualTo(shape);
        }
        for (RelationIdentifier id : List.of(
                new RelationIdentifier(16424L, 12309, 13317, 4240L),
                new RelationIdentifier("out", 1, 2, "in"),
                new RelationIdentifier(5L, 6, 7, null))) {
            assertThat(format.send(id, THEIRS, OURS)).isEqualTo(id.toString());
        }
    }

    @ParameterizedTest
    @EnumSource(names = "GRYO", mode = EnumSource.Mode.EXCLUDE)
    void talksToJanusGraphsDriver(Format format) throws Exception {
        for (Geoshape shape : SampleShapes.plain()) {
            assertThat(format.send(shape, OURS, THEIRS))
                    .hasToString(theirs(shape).toString());
        }
        for (CardeaP.Kind kind : CardeaP.KINDS.values()) {
            Object operand = kind instanceof Geo ? Geoshape.point(1, 2) : "word";
            Class<?> owner = kind instanceof Geo
                    ? org.janusgraph.core.attribute.Geo.class
                    : org.janusgraph.core.attribute.Text.class;
            Object sent = owner.getMethod(kind.getPredicateName(), Object.class)
                    .invoke(null, operand instanceof Geoshape shape ? theirs(shape) : operand);
            assertThat(format.send(sent, THEIRS, OURS)).isEqualTo(CardeaP.of(kind, operand));
            assertThat(format.send(CardeaP.of(kind, operand), OURS, THEIRS)).isEqualTo(sent);
        }
    }

    private static Object theirs(Geoshape shape) throws java.text.ParseException {
        return shape.getType() == Geoshape.Type.CIRCLE
                ? org.janusgraph.core.attribute.Geoshape.circle(37.97, 23.72, 50)
                : org.janusgraph.core.attribute.Geoshape.fromWkt(shape.toString());
    }

    @Test
    void stockDriversGetTypesThatTheyKnow() throws IOException {
        List<Object> sent = List.of(new int[] {1, 2}, new byte[] {3}, Geoshape.point(1, 2));
        List<Object> expected = List.of(List.of(1, 2), ByteBuffer.wrap(new byte[] {3}), "POINT (2 1)");
        TypeSerializerRegistry server = DriverFormats.SHAPES_AS_TEXT.graphBinary();
        assertThat(binary(sent, server, TypeSerializerRegistry.INSTANCE)).isEqualTo(expected);
        assertThat(binary(SampleShapes.HOLED, DriverFormats.TYPED_SHAPES.graphBinary(), server))
                .isEqualTo(SampleShapes.HOLED);
        for (GraphSONVersion version : List.of(GraphSONVersion.V2_0, GraphSONVersion.V3_0)) {
            String json = DriverFormats.SHAPES_AS_TEXT
                    .graphson(version)
                    .create()
                    .createMapper()
                    .writeValueAsString(sent);
            assertThat(GraphSONMapper.build()
                            .version(version)
                            .addDefaultXModule(true)
                            .create()
                            .createMapper()
                            .readValue(json, Object.class))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aServerKeepsEveryPartOfAConnective() throws IOException {
        for (P<Integer> sent : List.of(
                P.gt(1).and(P.lt(5)).and(P.neq(3)),
                P.eq(1).or(P.eq(2)).or(P.within(4, 5).negate()))) {
            assertThat(binary(sent, TypeSerializerRegistry.INSTANCE, DriverFormats.TYPED_SHAPES.graphBinary()))
                    .hasToString(sent.toString());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_0", "V3_0"})
    void aServerTellsInsideFromBetween(GraphSONVersion version) throws IOException {
        ObjectMapper server =
                DriverFormats.TYPED_SHAPES.graphson(version).create().createMapper();
        String json = "{'@type':'g:P','@value':{'value':[1,5],'predicate':'inside'}}".replace('\'', '"');
        assertThat(server.readValue(json, Object.class)).isEqualTo(P.inside(1, 5));
        assertThat(server.readValue(json.replace("inside", "between"), Object.class))
                .isEqualTo(P.between(1, 5));
        for (P<?> sent : List.of(
                P.eq(new BigDecimal("0.12345678901234567890")),
                P.eq(0.1f),
                P.gt(1L).and(P.lt(0.1)),
                P.eq(SampleShapes.HOLED))) {
            assertThat(server.readValue(server.writeValueAsString(sent), Object.class))
                    .isEqualTo(sent);
        }
    }

    @Test
    void readsPlainJsonGeometryFromOlderClients() throws IOException {
        String json =
                "{'@type':'janusgraph:Geoshape','@value':{'geometry':{'type':'Circle','coordinates':[2,1.5],'radius':3,'properties':{'radius_units':'km'}}}}";
        assertThat(Format.GRAPHSON_3.json(OURS).readValue(json.replace('\'', '"'), Object.class))
                .isEqualTo(Geoshape.circle(1.5, 2, 3));
    }

    @ParameterizedTest
    @CsvSource({
        "0100000000, version",
        "0200000009, code 9",
        "02000000037fffffff, cut short",
        "020000000040590000000000000000000000000000, latitude"
    })
    void refusesBadBinaryShapes(String payload, String complaint) {
        Buffer in = buffer().writeBytes(HexFormat.of().parseHex(payload));
        assertThatThrownBy(() -> BinaryType.SHAPE.readValue(in, new GraphBinaryReader(), false))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(complaint);
    }
}
