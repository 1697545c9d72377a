package dev.cardea.faults;

import static dev.cardea.differential.TestGraphs.awaitSearch;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.elasticsearch.ElasticsearchServer;
import dev.cardea.elasticsearch.FaultProxy;
import dev.cardea.elasticsearch.LocalServer;
import dev.cardea.testing.Await;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A real server, behind a proxy that fails on demand. */
class ElasticsearchFaultsTest extends SearchFaults {
    private final ElasticsearchServer server = ElasticsearchServer.shared();
    private final FaultProxy proxy = new FaultProxy(server);
    private final String prefix = "fleet" + UUID.randomUUID().toString().substring(0, 8);

    @Override
    Map<String, String> settings() {
        return settings(proxy.address(), prefix);
    }

    private static Map<String, String> settings(String address, String indexName) {
        return Map.of(
                "index.search.backend",
                "elasticsearch",
                "index.search.hostname",
                address,
                "index.search.index-name",
                indexName);
    }

    @AfterEach
    void clean() {
        graph.close();
        proxy.close();
        server.deleteIndexes(prefix);
    }

    @ParameterizedTest
    @EnumSource(
            names = {"NONE", "SLOW"},
            mode = EnumSource.Mode.EXCLUDE)
    void commitsAndQueriesGoOnAndTheIndexCatchesUp(FaultProxy.Fault fault) {
        proxy.set(fault);
        for (int i = 0; i < (fault == FaultProxy.Fault.DOWN ? 200 : 20); i++) {
            Ledger.append(graph, i % 2);
        }
        Await.until("the fault has struck", () -> {
            Ledger.verify(graph);
            return Graphs.searchOf(graph).trouble() != null;
        });
        Ledger.append(graph, 2);
        Ledger.verify(graph);

        proxy.set(FaultProxy.Fault.NONE);

        assertRecovers(graph);
    }

    @Test
    void requestsThatTimeOutAndArriveLateHoldUpNoCommitAndDoNoHarm() {
        graph.close();
        graph = Graphs.open(Graphs.with(
                Graphs.onDisk(folder),
                Graphs.with(settings(), Map.of("index.search.elasticsearch.socket-timeout", "1500"))));
        awaitSearch(graph);
        proxy.set(FaultProxy.Fault.SLOW);

        Ledger.append(graph, 0);
        Await.until("a request has timed out", () -> Graphs.searchOf(graph).trouble() != null);
        Ledger.append(graph, 0);
        assertThat(Ledger.verify(graph)).containsExactly(3, 0, 0);
        proxy.set(FaultProxy.Fault.NONE);

        awaitSearch(graph);
        // A healthy server can miss so short a deadline too.
        graph.close();
        graph = open(folder);
        assertRecovers(graph);
    }

    @Test
    void anOutageOutlastsARestartOfTheGraph() {
        proxy.set(FaultProxy.Fault.DOWN);
        Ledger.append(graph, 0);
        graph.close();
        graph = open(folder);
        Ledger.append(graph, 0);
        assertThat(Ledger.verify(graph)).containsExactly(3, 0, 0);
        assertThat(graph.check().unchecked())
                .singleElement()
                .asString()
                .startsWith("The search index 'states' is out of use");

        proxy.set(FaultProxy.Fault.NONE);

        assertRecovers(graph);
    }

    @Test
    void aDeletedIndexIsRebuilt() {
        server.deleteIndexes(prefix);
        assertRecovers(graph);

        server.deleteIndexes(prefix);
        Ledger.append(graph, 0);
        assertRecovers(graph);
    }

    @Test
    void aGraphRestoredToTheSamePathGetsAnIndexOfItsOwn() throws IOException {
        graph.backup(scratch.resolve("backup"));
        List<String> original = server.indexes(prefix);
        graph.close();
        Graphs.deleteFolder(folder);

        CardeaFactory.restore(scratch.resolve("backup"), folder.toString());
        graph = open(folder);

        assertRecovers(graph);
        assertThat(server.indexes(prefix)).hasSize(2).containsAll(original);
    }

    @Test
    void droppingAGraphsIndexLeavesThatOfAGraphWithALongerName() {
        try (CardeaGraph second = Graphs.open(
                Graphs.with(Graphs.onDisk(scratch.resolve("second")), settings(server.address(), prefix + "_2")))) {
            List<String> first = server.indexes(prefix);
            Ledger.create(second, 200);
            Ledger.append(second, 0);
            List<String> others = List.copyOf(Sets.difference(Set.copyOf(server.indexes(prefix)), Set.copyOf(first)));
            String identity = server.send("GET", "/_cat/indices/" + others.get(0) + "?h=uuid", "");

            Graphs.change(graph, schema -> schema.drop(schema.getGraphIndex("states")));

            Await.until("the first is gone", () -> server.indexes(prefix).equals(others));
            assertRecovers(second);
            assertThat(server.send("GET", "/_cat/indices/" + others.get(0) + "?h=uuid", ""))
                    .isEqualTo(identity);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "cardea.soak", matches = "true")
    void aServerThatIsRestartedCatchesUp() {
        try (LocalServer own = LocalServer.start();
                CardeaGraph second = Graphs.open(
                        Graphs.with(Graphs.onDisk(scratch.resolve("second")), settings(own.address(), prefix)))) {
            Ledger.create(second, 200);
            try (Background writer = new Background(Duration.ofMillis(50), round -> Ledger.append(second, 0))) {
                writer.awaitRounds(20);
                own.stop();
                Ledger.verify(second);
                own.resume();
            }
            assertRecovers(second);
        }
    }
}
