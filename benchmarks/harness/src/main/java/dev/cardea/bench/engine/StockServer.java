package dev.cardea.bench.engine;

import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.server.GremlinServer;
import org.apache.tinkerpop.gremlin.server.Settings;

/** TinkerPop's Gremlin Server, which is also the server that JanusGraph ships, around an open graph. */
public final class StockServer {
    private StockServer() {}

    public static void start(GraphTraversalSource g, int port) {
        var settings = new Settings();
        settings.host = "127.0.0.1";
        settings.port = port;
        // The default, one thread for each core, would have clients wait while others sync.
        settings.gremlinPool = 8;
        var server = new GremlinServer(settings);
        var graphs = server.getServerGremlinExecutor().getGraphManager();
        graphs.putGraph("graph", g.getGraph());
        graphs.putTraversalSource("g", g);
        try {
            server.start().join();
        } catch (Exception e) {
            throw new IllegalStateException("Could not start Gremlin Server", e);
        }
    }
}
