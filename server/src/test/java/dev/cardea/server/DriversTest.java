package dev.cardea.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ObjectArrays;
import dev.cardea.server.access.Passwords;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.apache.tinkerpop.shaded.jackson.databind.JsonNode;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other people's clients, unchanged, each in a process of its own. */
class DriversTest {
    @TempDir
    Path scratch;

    @Test
    void olderJavaDriverWithAndWithoutJanusGraphs() throws Exception {
        // Its jars come first and so hide ours of the same name, while both share the libraries.
        String classPath = Programs.MODULE.resolve("target/older-drivers/*")
                + File.pathSeparator
                + Splitter.on(File.pathSeparatorChar)
                        .splitToStream(System.getProperty("java.class.path"))
                        .filter(entry ->
                                entry.endsWith(".jar") && !entry.contains("tinkerpop") && !entry.contains("cardea-"))
                        .collect(Collectors.joining(File.pathSeparator));
        try (RunningServer running = new RunningServer()) {
            Programs.run(
                    scratch,
                    Programs.jdk("java"),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    classPath,
                    Programs.MODULE
                            .resolve("src/test/drivers/OlderDrivers.java")
                            .toString(),
                    "" + running.server.port());

            assertThat(running.stored("old")).isEqualTo(6);
            assertThat(running.stored("shaped")).isEqualTo(6);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gremlin-3.7", "gremlin-3.8"})
    void javaScript(String driver) throws Exception {
        try (RunningServer running =
                new RunningServer("user.js.password-hash=" + Passwords.hash("secret"), "user.js.role=writer")) {
            Programs.run(
                    scratch,
                    Programs.node(),
                    Programs.JAVASCRIPT.resolve("driver.js").toString(),
                    driver,
                    running.server.address().toString(),
                    "js",
                    "secret");

            assertThat(running.stored("js")).isEqualTo(6);
        }
    }

    @Test
    void curl() throws Exception {
        try (RunningServer running = new RunningServer()) {
            String page = running.server.page().toString();
            String age = "{\"gremlin\": \"g.V().has('name', who).values('age')\", \"bindings\": {\"who\": \"saturn\"}}";

            assertThat(curl(page, "-d", age).at("/result/data/@value/0/@value").asInt())
                    .isEqualTo(10_000);
            assertThat(curl(page, "-d", age, "-H", "Accept: " + SerTokens.MIME_GRAPHSON_V2)
                            .at("/result/data/0/@value")
                            .asInt())
                    .isEqualTo(10_000);
            assertThat(curl(page + "gremlin", "-d", age, "-H", "Accept: application/vnd.gremlin-v3.0+json; types=false")
                            .at("/result/data")
                            .toString())
                    .isEqualTo("[10000]");
            assertThat(curl(page + "?gremlin=g.E().hasLabel('battled')").toString())
                    .contains("POINT (23.");
            assertThat(curl(page + "janusgraph?gremlin=g.E().values('place')").toString())
                    .contains("janusgraph:Geoshape");
            assertThat(curl(page, "-d", "{\"gremlin\": \"g.addV('curl').iterate()\"}")
                            .at("/status/code")
                            .asInt())
                    .isEqualTo(200);
            assertThat(curl(page, "-d", "g.V()").path("message").asText()).startsWith("Expected ?gremlin=");
            assertThat(running.stored("curl")).isOne();
        }
    }

    private JsonNode curl(String... arguments) throws Exception {
        String[] command = ObjectArrays.concat(
                new String[] {Programs.find("curl"), "--silent", "--noproxy", "*"}, arguments, String.class);
        return new ObjectMapper().readTree(Programs.run(scratch, command));
    }
}
