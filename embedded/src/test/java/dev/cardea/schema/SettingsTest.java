package dev.cardea.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.ConfigurationException;
import dev.cardea.config.Settings;
import dev.cardea.example.GraphOfTheGods;
import dev.cardea.settings.GraphSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "storage.directroy=x | did you mean 'storage.directory'?",
                "Storage.Read_Only=true | did you mean 'storage.read-only'?",
                "query.force-idx=true | did you mean 'query.force-index'?",
                "cache.db-cahce=true | did you mean 'cache.db-cache'?",
                "index.search.hostnmae=x | did you mean 'index.search.hostname'?",
                "idnex.search.backend=lucene | did you mean 'index.search.backend'?",
                "index.search.backend=lucene;index.serach.directory=x | did you mean 'index.search' for 'index.serach'?",
                "index.search.backend=solr | Unknown search backend 'solr'",
                "index.search.port=many | index.search.port cannot be 'many'",
                "schema.default=strict | expected one of default, tp3, none, ignore-prop",
                "schema.init.strategy=json | schema.init.json.file is not set",
                "schema.init.strategy=json;schema.init.json.file=absent.json | there is no such file",
                "schema.init.strategy=json;schema.init.json.string={ | not one JSON object",
                "schema.init.drop-before-startup=true | never erases",
                "storage.berkeleyje.isolation-level=serializable | snapshot isolation",
                "attributes.custom.a1.attribute-class=x.Y | custom data types",
                "index.es.elasticsearch.create.use-external-mappings=true | own mappings",
                "graph.graphname=../elsewhere | expected a name, not a path"
            })
    void aMistakeIsRefusedInOneLineAndCreatesNothing(String lines, String message) throws IOException {
        String file = write("storage.backend=berkeleyje;storage.directory=data;" + lines);

        assertThatThrownBy(() -> CardeaFactory.open(file))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
        assertThat(folder.toFile().list()).containsExactly("graph.properties");
    }

    @Test
    void aMistypedBackendKeyIsNamedRatherThanMissed() {
        assertThatThrownBy(() ->
                        CardeaFactory.build().set("storage.bakend", "inmemory").open())
                .hasMessage("Unknown setting 'storage.bakend'; did you mean 'storage.backend'?");
    }

    @Test
    void keysWithNoEffectAreToldInOneNotice() throws IOException {
        String file = write(
                "storage.backend=inmemory;cache.db-cache=true;cache.db-cache-size=0.25;ids.block-size=5;schema.init.drop-before-startup=false;storage.berkeleyje.ext.je.lock.timeout=1 s;index.search.backend=lucene;index.search.hostname=elsewhere");
        List<List<String>> notices = new ArrayList<>();

        Settings unused = GraphSettings.check(CardeaFactory.configuration(file), notices::add);

        assertThat(notices)
                .containsExactly(List.of(
                        "cache.db-cache",
                        "ids.block-size",
                        "index.search.hostname",
                        "schema.init.drop-before-startup",
                        "storage.berkeleyje.ext.je.lock.timeout"));
    }

    /** The keys of the files that JanusGraph ships. No server is asked until there is a mixed index. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "storage.backend=inmemory;cache.db-cache=true;cache.db-cache-clean-wait=20;cache.db-cache-time=180000;cache.db-cache-size=0.25",
                "storage.backend=berkeleyje;storage.directory=db/berkeley",
                "storage.backend=berkeleyje;storage.directory=db/berkeley;index.search.backend=lucene;index.search.directory=db/searchindex",
                "storage.backend=berkeleyje;storage.directory=db/berkeley;index.search.backend=elasticsearch;index.search.hostname=127.0.0.1:PORT"
            })
    void janusGraphsFilesOpen(String lines) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                CardeaGraph graph = CardeaFactory.open(write("gremlin.graph=org.janusgraph.core.JanusGraphFactory;"
                        + lines.replace("PORT", String.valueOf(silent.getLocalPort()))))) {
            GraphOfTheGods.load(graph, lines.contains("lucene") ? "search" : null, true);

            assertThat(graph.traversal().V().has("age", P.gt(4000)).count().next())
                    .isEqualTo(3);
        }
    }

    @Test
    void aRootAndANameMakeTheFolder() throws IOException {
        String file = write("storage.backend=berkeleyje;storage.root=graphs;graph.graphname=fleet");
        assertThatThrownBy(() -> CardeaFactory.openExisting(file))
                .hasMessage("There is no graph in " + folder.resolve("graphs/fleet"));

        try (CardeaGraph graph = CardeaFactory.open(file)) {
            graph.transact(g -> g.addV().next());
        }

        try (CardeaGraph graph = CardeaFactory.build()
                .set("storage.backend", "berkeleyje")
                .set("storage.directory", folder.resolve("graphs/fleet"))
                .set("storage.read-only", true)
                .open()) {
            assertThat(graph.traversal().V().count().next()).isEqualTo(1);
            assertThatThrownBy(graph::addVertex).hasMessageContaining("storage.read-only");
        }
    }

    private String write(String lines) throws IOException {
        return Files.writeString(folder.resolve("graph.properties"), lines.replace(';', '\n'))
                .toString();
    }
}
