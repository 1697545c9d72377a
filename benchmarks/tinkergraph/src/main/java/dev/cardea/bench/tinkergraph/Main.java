package dev.cardea.bench.tinkergraph;

import dev.cardea.bench.data.Schema;
import dev.cardea.bench.engine.GremlinEngine;
import dev.cardea.bench.engine.StockServer;
import dev.cardea.bench.worker.Worker;
import dev.cardea.bench.workload.Contender;
import java.io.IOException;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** Runs a job on TinkerGraph. */
public final class Main extends GremlinEngine<TinkerGraph> {
    private Main() {
        super(Contender.TINKERGRAPH, TinkerGraph.open());
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Worker.run(arguments, job -> new Main());
    }

    /** Its indexes serve equality alone. */
    @Override
    public void define(Schema schema) {
        schema.indexes().stream()
                .filter(index -> index.purpose() == Schema.Purpose.UNIQUE || index.purpose() == Schema.Purpose.EQUALITY)
                .forEach(index -> graph.createIndex(index.key(), Vertex.class));
    }

    @Override
    public void serve(int port) {
        StockServer.start(g, port);
    }
}
