package dev.cardea.server;

import static dev.cardea.server.RawClient.script;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many clients at once on a graph on disk, some of which die in the middle of a transaction. */
class LoadTest {
    private static final int CLIENTS = 64;
    private static final Duration LENGTH = Duration.ofSeconds(Boolean.getBoolean("cardea.soak") ? 60 : 3);

    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<String> uncommitted = ConcurrentHashMap.newKeySet();
    private final Set<String> unknown = ConcurrentHashMap.newKeySet();

    @Test
    void losesNoAcknowledgedWriteAndLeavesNothingBehind(@TempDir Path folder) throws Exception {
        Set<Thread> before = serverThreads();
        CardeaGraph graph = CardeaFactory.open(folder.toString());
        graph.transact(g -> g.addV("tally").property(T.id, "tally").next());
        try (RunningServer running = new RunningServer(graph, "slow-query-time=30000")) {
            long end = System.nanoTime() + LENGTH.toNanos();
            ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
            List<Future<Void>> outcomes = clients.invokeAll(IntStream.range(0, CLIENTS)
                    .<Callable<Void>>mapToObj(client -> () -> {
                        Random random = new Random(client);
                        for (int life = 0; life == 0 || System.nanoTime() - end < 0; life++) {
                            live(running, client + "-" + life, random);
                        }
                        return null;
                    })
                    .toList());
            clients.shutdown();
            for (Future<Void> outcome : outcomes) {
                outcome.get();
            }

            running.awaitMetric("cardea_sessions", 0);
            running.awaitMetric("cardea_requests_in_progress", 0);
            running.awaitMetric("cardea_connections", 1);
            RunningServer.await(
                    "the sessions' threads to end",
                    () -> Sets.difference(serverThreads(), before).stream()
                            .noneMatch(thread -> thread.getName().contains("session")));
        }
        RunningServer.await("the server's threads to end", () -> before.containsAll(serverThreads()));

        try (CardeaGraph reopened = CardeaFactory.open(folder.toString())) {
            Map<Object, Long> halves = reopened.traversal()
                    .V()
                    .hasLabel("half")
                    .groupCount()
                    .by("of")
                    .next();
            assertThat(halves.values()).containsOnly(2L);
            assertThat(Sets.difference(acknowledged, halves.keySet()))
                    .as("lost")
                    .isEmpty();
            assertThat(Sets.difference(halves.keySet(), Sets.union(acknowledged, unknown)))
                    .as("never committed")
                    .isEmpty();
            assertThat(reopened.traversal().V("tally").in().count().next()).isEqualTo(halves.size());
            assertThat(uncommitted).isNotEmpty();
        }
        System.out.printf(
                "%d transactions acknowledged, %d killed before their commit and %d during it%n",
                acknowledged.size(), uncommitted.size(), unknown.size());
    }

    /** One connection's life, which ends without a goodbye. Each transaction writes two halves. */
    private void live(RunningServer running, String name, Random random) throws Exception {
        try (RawClient client = new RawClient(running)) {
            for (int i = 0; ; i++) {
                String id = name + "-" + i;
                String first =
                        "g.addV('half').property('of','" + id + "').as('v').V('tally').addE('counts').from('v').id()";
                String second = "g.addV('half').property('of','" + id + "').id()";
                if (random.nextBoolean()) {
                    succeed(client, script(first + "; " + second));
                } else {
                    succeed(client, script(first, name));
                    int fate = random.nextInt(8);
                    if (fate == 0) {
                        uncommitted.add(id);
                        client.send(script(second, name));
                        return;
                    }
                    succeed(client, script(second, name));
                    if (fate == 1) {
                        unknown.add(id);
                        client.send(script("g.tx().commit()", name));
                        return;
                    }
                    succeed(client, script("g.tx().commit()", name));
                }
                acknowledged.add(id);
            }
        }
    }

    private static void succeed(RawClient client, RequestMessage.Builder request) throws Exception {
        ResponseStatus status = client.call(request);
        assertThat(status.getCode().isSuccess()).as(status.getMessage()).isTrue();
    }

    private static Set<Thread> serverThreads() {
        return Sets.filter(
                Thread.getAllStackTraces().keySet(), thread -> thread.getName().matches("(cardea|gremlin)-server-.*"));
    }
}
