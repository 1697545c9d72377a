package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.awaitSearch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cardea.CardeaGraph;
import dev.cardea.elasticsearch.ElasticsearchServer;
import dev.cardea.elasticsearch.FaultProxy;
import dev.cardea.testing.Await;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

class RejectedWritesTest {
    @Test
    void aClusterThatAnswersButTakesNoWritesIsOneWarning() {
        ElasticsearchServer server = ElasticsearchServer.shared();
        String prefix = "busy" + UUID.randomUUID().toString().substring(0, 8);
        PrintStream standard = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (FaultProxy proxy = new FaultProxy(server);
                CardeaGraph graph = Graphs.open(Map.of(
                        "storage.backend",
                        "inmemory",
                        "index.search.hostname",
                        proxy.address(),
                        "index.search.index-name",
                        prefix))) {
            Graphs.change(graph, schema -> {
                schema.makePropertyKey("t").dataType(String.class).make();
                Graphs.index(schema, prefix, Vertex.class, "t").buildMixedIndex("search");
            });
            awaitSearch(graph);
            System.setErr(new PrintStream(log, true, UTF_8));
            proxy.set(FaultProxy.Fault.FAILED_ITEMS);

            Graphs.write(graph, g -> g.addV().property("t", "hello").iterate());
            List<FaultProxy.Request> writes = new ArrayList<>();
            Await.until("it has tried four times", () -> {
                proxy.takeRequests().stream()
                        .filter(request -> request.path().contains("/_bulk"))
                        .forEach(writes::add);
                return writes.size() >= 4;
            });
            proxy.set(FaultProxy.Fault.NONE);
            awaitSearch(graph);
        } finally {
            System.setErr(standard);
            server.deleteIndexes(prefix);
        }

        assertThat(log.toString(UTF_8)).containsOnlyOnce("'" + prefix + "' is out of use");
    }
}
