package dev.cardea.server;

import static dev.cardea.server.RunningServer.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode.FORBIDDEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.server.access.Passwords;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.computer.traversal.strategy.decoration.VertexProgramStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.HaltedTraverserStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.finalization.MatchAlgorithmStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.CountStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A request cannot have the server load a class of the client's choosing. */
class ClassNamesTest {
    private static final AtomicBoolean INITIALISED = new AtomicBoolean();
    private static final String BYSTANDER = Bystander.class.getName();
    private static final String REFUSED = "may not name the class " + BYSTANDER;

    private static RunningServer open;
    private static RunningServer locked;

    public static final class Bystander {
        public static final String WORD = "word";

        static {
            INITIALISED.set(true);
        }

        private Bystander() {}
    }

    @BeforeAll
    static void start() {
        open = new RunningServer();
        locked = new RunningServer("user.ann.password-hash=" + Passwords.hash("x"));
    }

    @AfterAll
    static void stop() {
        open.close();
        locked.close();
    }

    @AfterEach
    void theClassWasLeftAlone() {
        assertThat(INITIALISED.getAndSet(false)).as("initialised").isFalse();
    }

    static Stream<Arguments> namingValues() {
        return Stream.of(
                        "{'@type':'g:Class','@value':'NAME'}",
                        "{'@value':'NAME','@type':'g:Class'}",
                        "{'@type':'g:TraversalStrategy','@value':{'fqcn':'NAME','conf':{}}}",
                        "{'@type':'g:TraversalStrategy','@value':{'fqcn':'java.lang.String','fqcn':'NAME','conf':{}}}",
                        "{'@type':'g:TraversalStrategy','@value':{'fqcn':{'@type':'g:Any','@value':'NAME'},'conf':{}}}",
                        "{'@type':'g:OptionsStrategy','@value':{'conf':{'k':{'@type':'g:Class','@value':'NAME'}}}}")
                .map(value -> value.replace("NAME", BYSTANDER))
                .flatMap(value -> Stream.of(SerTokens.MIME_GRAPHSON_V2, SerTokens.MIME_GRAPHSON_V3)
                        .map(type -> Arguments.of(type, value)));
    }

    private static String request(String binding) {
        return ("{'requestId':'00000000-0000-0000-0000-000000000001','op':'eval','processor':'',"
                        + "'args':{'gremlin':'x','bindings':{'x':" + binding + "}}}")
                .replace('\'', '"');
    }

    private static String post(String type, String value) {
        String body = request(value);
        return open.exchange("POST / HTTP/1.1\r\nConnection: close\r\nContent-Type: " + type + "\r\nContent-Length: "
                + body.length() + "\r\n\r\n" + body);
    }

    @ParameterizedTest
    @MethodSource("namingValues")
    void graphsonOverHttp(String type, String value) {
        assertThat(post(type, value)).startsWith("HTTP/1.1 400").contains(REFUSED);
    }

    @ParameterizedTest
    @MethodSource("namingValues")
    void graphsonOverWebSocketBeforeLogin(String type, String value) throws IOException {
        try (Socket socket = RawClient.bareSocket(locked)) {
            String message = (char) type.length() + type + request(value);
            socket.getOutputStream().write(RawClient.frame(RawClient.BINARY, message.getBytes(UTF_8)));

            assertThat(new Scanner(socket.getInputStream(), "ISO-8859-1")
                            .findWithinHorizon("\"message\".*?\"code\"", 0))
                    .contains(REFUSED);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {SerTokens.MIME_GRAPHSON_V2, SerTokens.MIME_GRAPHSON_V3})
    void graphsonMayNameTinkerPopsStrategiesAndPlainTypes(String type) {
        String strategy = "{'fqcn':'" + ReadOnlyStrategy.class.getName() + "','conf':{}}";

        assertThat(post(type, "{'@type':'g:Class','@value':'java.util.UUID'}")).startsWith("HTTP/1.1 200");
        assertThat(post(type, "{'@type':'g:TraversalStrategy','@value':" + strategy + "}"))
                .startsWith("HTTP/1.1 200");
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V2", "GRAPHSON_V3"})
    @SuppressWarnings("unchecked") // TinkerPop's varargs.
    void aDriversStrategiesWork(Serializers format) {
        GraphTraversalSource g = source(format)
                .withStrategies(
                        SubgraphStrategy.build().vertices(__.hasLabel("titan")).create(),
                        HaltedTraverserStrategy.detached(),
                        MatchAlgorithmStrategy.build()
                                .algorithm(MatchStep.GreedyMatchAlgorithm.class)
                                .create(),
                        ReadOnlyStrategy.instance())
                .withoutStrategies(CountStrategy.class)
                .with("note", "${text}");

        assertThat(g.V().values("name").toList()).containsExactly("saturn");
    }

    @Test
    void aStrategysSettingsNameNoOtherClass() {
        GraphTraversalSource g = source(Serializers.GRAPHSON_V3);

        assertForbidden(g, HaltedTraverserStrategy.class, "haltedTraverserFactory", BYSTANDER, REFUSED);
        assertForbidden(g, MatchAlgorithmStrategy.class, "matchAlgorithm", List.of(BYSTANDER), BYSTANDER);
        assertForbidden(g, VertexProgramStrategy.class, "graphComputer", BYSTANDER, REFUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {SerTokens.MIME_GRAPHSON_V2, SerTokens.MIME_GRAPHSON_V3})
    void anAddressIsNotLookedUp(String type) {
        assertThat(post(type, "{'@type':'gx:InetAddress','@value':'localhost'}"))
                .startsWith("HTTP/1.1 400");
        assertThat(post(type, "{'@type':'gx:InetAddress','@value':'127.0.0.1'}"))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void aScriptsStrategySettingsAreNotExpanded() {
        String body = "{\"gremlin\":\"g.withStrategies(new PartitionStrategy(partitionKey:'${const:" + BYSTANDER
                + ".WORD}')).V()\"}";

        assertThat(open.exchange(
                        "POST / HTTP/1.1\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: "
                                + body.length() + "\r\n\r\n" + body))
                .contains("may not hold ${");
    }

    @Test
    void aStrategysSettingsAreNotExpanded() {
        GraphTraversalSource g = source(Serializers.GRAPHSON_V3);
        String constant = "${const:" + BYSTANDER + ".WORD}";

        assertForbidden(g, PartitionStrategy.class, "partitionKey", constant, "may not hold ${");
        assertForbidden(g, PartitionStrategy.class, "partitionKey", List.of(constant), "may not hold ${");
    }

    private static GraphTraversalSource source(Serializers format) {
        return RunningServer.g(
                open.cluster(options -> options.serializer(format)).connect());
    }

    @SuppressWarnings("rawtypes") // TinkerPop's signature.
    private static <S extends TraversalStrategy> void assertForbidden(
            GraphTraversalSource g, Class<S> strategy, String key, Object value, String message) {
        GraphTraversalSource with = g.clone();
        with.getBytecode()
                .addSource(
                        "withStrategies",
                        new TraversalStrategyProxy<>(strategy, new MapConfiguration(Map.of(key, value))));
        assertRefused(FORBIDDEN, () -> with.V().toList()).contains(message);
    }
}
