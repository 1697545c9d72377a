package dev.cardea.schema;

import dev.cardea.CardeaGraph;
import dev.cardea.testing.Await;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Two threads that add, change and remove the elements that the indexes of {@link #declare} cover. */
final class Churn implements AutoCloseable {
    private final AtomicBoolean stopped = new AtomicBoolean();
    private final AtomicLong commits = new AtomicLong();
    private final List<CompletableFuture<Void>> writers;

    Churn(CardeaGraph graph, int vertices) {
        writers = IntStream.of(1, 2)
                .mapToObj(seed -> CompletableFuture.runAsync(
                        () -> write(graph, vertices, new Random(seed)), work -> new Thread(work).start()))
                .toList();
    }

    /** Vertices with the ids from 1, and as many edges, half of which lead from the first vertex to the second. */
    static void populate(CardeaGraph graph, int vertices) {
        Random random = new Random(0);
        for (long id = 1; id <= vertices; id++) {
            Vertex vertex = graph.addVertex("code", code(random), "n", random.nextInt(1000));
            Vertex from = id % 2 == 0 ? graph.vertices(1L).next() : vertex;
            from.addEdge(
                    id % 10 == 0 ? "rare" : "link",
                    graph.vertices(id % 2 == 0 ? 2L : 1 + random.nextLong(id)).next(),
                    "w",
                    random.nextInt());
            if (id % 10_000 == 0 || id == vertices) {
                graph.tx().commit();
            }
        }
    }

    static void declare(CardeaManagement m) {
        SchemaFixture.byKey(m, Vertex.class, "code").unique().buildCompositeIndex();
        SchemaFixture.byKey(m, Edge.class, "w").buildCompositeIndex();
        m.buildEdgeIndex(m.getEdgeLabel("link"), "link_by_w", Direction.BOTH, m.getPropertyKey("w"));
        SchemaFixture.byKey(m, Vertex.class, "n")
                .addKey(m.getPropertyKey("code"))
                .buildCompositeIndex();
    }

    static List<Index> indexes(CardeaManagement m) {
        return List.of(
                m.getGraphIndex("by_code"),
                m.getGraphIndex("by_w"),
                m.getRelationIndex(m.getEdgeLabel("link"), "link_by_w"),
                m.getGraphIndex("by_n"));
    }

    /** Waits until the writers have committed once more. */
    void awaitCommit() {
        long before = commits.get();
        Await.until("a writer has committed", () -> commits.get() > before);
    }

    private void write(CardeaGraph graph, int vertices, Random random) {
        while (!stopped.get()) {
            graph.transact(g -> {
                long id = 3L + random.nextInt(vertices - 2);
                return switch (random.nextInt(7)) {
                    case 0 ->
                        g.V(id).property("code", UUID.randomUUID().toString()).iterate();
                    case 1 ->
                        g.V(id)
                                .properties(random.nextBoolean() ? "code" : "n")
                                .drop()
                                .iterate();
                    case 2 -> g.V(id).property("unindexed", id).iterate();
                    case 3 -> g.V(id).drop().iterate();
                    case 4 -> g.E(id).property("w", random.nextInt()).iterate();
                    case 5 -> g.E(id).drop().iterate();
                    default ->
                        g.addV()
                                .property("code", UUID.randomUUID().toString())
                                .property("n", 1)
                                .addE("link")
                                .from(__.V(1L))
                                .property("w", random.nextInt())
                                .iterate();
                };
            });
            commits.incrementAndGet();
        }
    }

    private static String code(Random random) {
        return Long.toHexString(random.nextLong());
    }

    /** Throws whatever a writer met. */
    @Override
    public void close() {
        stopped.set(true);
        writers.forEach(CompletableFuture::join);
    }
}
