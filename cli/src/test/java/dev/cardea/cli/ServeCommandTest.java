package dev.cardea.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.cli.session.Session;
import dev.cardea.server.CardeaServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.Test;

/** The commands on a served graph, and {@code serve} as a process. */
class ServeCommandTest extends CommandTestBase {
    private static String address(CardeaServer server, String user) {
        return "ws://" + user + "127.0.0.1:" + server.port();
    }

    @Test
    void queryShellAndSchemaTakeAnAddress() {
        try (CardeaGraph graph = CardeaFactory.open("inmemory");
                CardeaServer server = CardeaServer.start(graph, Map.of("server.port", "0"))) {
            String at = address(server, "");
            String schema =
                    "{\"propertyKeys\": [{\"key\": \"at\", \"className\": \"org.janusgraph.core.attribute.Geoshape\"}]}";

            assertThat(cardea("schema", at, "--apply", file("schema.json", schema))
                            .answer())
                    .contains("Geoshape");
            assertThat(cardea("schema", at, "--json").answer()).contains("propertyKeys");
            assertThat(cardea("query", at, "g.addV('city').property('at', Geoshape.point(1, 2)).values('at')")
                            .answer())
                    .isEqualTo("POINT (2 1)\n");
            assertThat(cardea("query", at, "g.V()", "--format", "json").answer())
                    .contains("coordinates");
            assertThat(cardea("query", at, "g.inject(0).repeat(identity()).times(2000).emit()")
                            .answer())
                    .hasLineCount(2_000);
            assertThat(cardea("query", at, "g.addV('city'); g.V().fail('no')").failure())
                    .contains("no");
            Outcome shell = withInput(
                    "v = g.addV('city').next()\n:commit\ng.V(v).label()\ng.addV('city').iterate()\n", "shell", at);

            assertThat(shell.answer()).endsWith("city\n");
            assertThat(shell.err()).contains("Rolled back the writes");
            assertThat(cardea("query", at, "g.V().count()").answer()).isEqualTo("2\n");
        }
    }

    @Test
    void anExplanationReadsAsItDoesLocally() {
        try (CardeaGraph graph = CardeaFactory.open("inmemory");
                CardeaServer server = CardeaServer.start(graph, Map.of("server.port", "0"))) {
            assertThat(withInput("g.V().count().explain()\n", "shell", address(server, ""))
                            .answer())
                    .contains("Traversal Explanation\n====", "\nOriginal Traversal", "\nFinal Traversal");
        }
    }

    @Test
    void aRemoteSessionSurvivesACancelledQuery() throws IOException {
        try (CardeaGraph graph = CardeaFactory.open(smallGraph().toString());
                CardeaServer server = CardeaServer.start(graph, Map.of("server.port", "0"));
                Session session = Session.open(address(server, ""), CardeaFactory::openExisting)) {
            session.run("x = 7", results -> {});

            assertThatThrownBy(() -> session.run("g" + ".V()".repeat(50) + ".path()", results -> {
                        results.next();
                        throw new TraversalInterruptedException();
                    }))
                    .isInstanceOf(TraversalInterruptedException.class)
                    .hasNoSuppressedExceptions();

            session.run("x", results -> assertThat(results.next()).isEqualTo(7));
            assertThat(session.variables()).containsExactly("x");
            assertThat(session.names()).contains("person", "knows", "age");
        }
    }

    @Test
    void logsInWithAPasswordThatItHashed() {
        String hash = withInput("s3cret\n", "hash-password").answer().strip();
        try (CardeaGraph graph = CardeaFactory.open("inmemory");
                CardeaServer server =
                        CardeaServer.start(graph, Map.of("server.port", "0", "server.user.bob.password-hash", hash))) {
            String at = address(server, "bob:s3cret@");

            assertThat(cardea("query", at, "g.V().count()").answer()).isEqualTo("0\n");
            assertThat(cardea("query", at, "g.addV()").failure()).contains("read-only");
            assertThat(cardea("query", at, "g.call('cardea.schema.apply').with('json', '{}')")
                            .failure())
                    .contains("read-only");
            assertThat(cardea("schema", at, "--apply", file("schema.json", "{}"))
                            .failure())
                    .contains("may only read");
            assertThat(cardea("query", address(server, "bob:guess@"), "1").failure())
                    .contains("password is wrong")
                    .doesNotContain("guess");
            assertThat(cardea("query", address(server, ""), "1").failure()).contains("needs a user");
        }
    }

    @Test
    void aPortWithNoServerIsNamed() throws IOException {
        // Bound, so that nobody else can take the port, but not listening.
        try (Socket silent = new Socket()) {
            silent.bind(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0));
            String at = "ws://127.0.0.1:" + silent.getLocalPort();

            assertThat(cardea("query", at, "1").failure()).contains(at, "no server answers");
        }
    }

    @Test
    void aRemoteBackupIsWrittenOnlyUnderTheServersFolder() throws IOException {
        Path backups = Files.createDirectory(folder.resolve("backups"));
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Files.createSymbolicLink(backups.resolve("link"), outside);
        try (CardeaGraph graph = CardeaFactory.open(smallGraph().toString());
                CardeaServer without = CardeaServer.start(graph, Map.of("server.port", "0"));
                CardeaServer server = CardeaServer.start(
                        graph, Map.of("server.port", "0", "server.backup.directory", backups.toString()))) {
            assertThat(cardea("backup", address(without, ""), "monday").failure())
                    .contains("is not set");
            for (Object name : List.of(outside, "../outside", "..", "link")) {
                assertThat(cardea("backup", address(server, ""), name).failure())
                        .contains("one new folder");
            }
            cardea("backup", address(server, ""), "monday").answer();
        }

        assertThat(outside).isEmptyDirectory();
        cardea("restore", backups.resolve("monday"), folder.resolve("restored")).answer();
        assertThat(cardea("query", folder.resolve("restored"), "g.V().count()").answer())
                .isEqualTo("2\n");
    }

    @Test
    void badSettingsCreateNoGraph() {
        Path graph = folder.resolve("graph");

        assertThat(cardea("serve", graph, "--settings", file("server.properties", "server.prot=1"))
                        .failure())
                .contains("server.prot");
        assertThat(cardea("serve", graph, "--port", 70_000).failure()).contains("server.port");
        assertThat(graph).doesNotExist();
    }

    @Test
    void servesANewGraphSurvivesARunawayQueryAndStopsCleanly() throws Exception {
        Path graph = folder.resolve("graph");
        Path settings = Path.of(System.getProperty("cardea.root"), "conf", "cardea-server.properties");

        whileServing(List.of("serve", graph.toString(), "--settings", settings.toString()), at -> {
            cardea("query", at, "g.addV('kept'); g.addV('kept')").answer();
            assertThat(cardea("query", at, "g" + ".V()".repeat(50) + ".path().fold()")
                            .failure())
                    .containsAnyOf("memory", "heap", "timed out");
            assertThat(cardea("query", at, "g.V().count()").answer()).isEqualTo("2\n");
        });

        assertThat(cardea("query", graph, "g.V().count()").answer()).isEqualTo("2\n");
    }

    @Test
    void theDemoServesItsSampleAndRemovesIt() throws Exception {
        whileServing(
                List.of("demo", "--serve"),
                at -> assertThat(cardea("query", at, "g.V().count()").answer()).isEqualTo("12\n"));

        assertThat(folder.toFile().list()).containsExactly("log");
    }

    private void whileServing(List<String> arguments, Consumer<String> work) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(arguments);
        command.add("--port=0");
        // In a file, since a pipe that nobody reads would block the server once it is full.
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            work.accept(awaitAddress(process, log));
            process.destroy();
            assertThat(process.waitFor()).as("the status after SIGTERM").isEqualTo(143);
        } finally {
            process.destroyForcibly();
        }
    }
}
