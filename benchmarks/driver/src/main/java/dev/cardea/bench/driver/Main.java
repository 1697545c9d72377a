package dev.cardea.bench.driver;

import dev.cardea.bench.engine.Operation;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Measurement;
import java.io.IOException;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Runs a job's workloads against a server. Each request is one transaction. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Job job = Job.parse(arguments);
        Cluster cluster = Cluster.build(job.server().getHost())
                .port(job.server().getPort())
                .create();
        try {
            Client client = cluster.connect();
            GraphTraversalSource g =
                    AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(client, "g"));
            new Measurement(
                            job,
                            job.suite().plan(job.inputs()),
                            query -> query.gremlin(job.contender(), Optional.empty())
                                    .<Operation>map(gremlin ->
                                            values -> gremlin.build(g, values).toList())
                                    .or(() -> query.script().map(script -> submit(client, script, query.language()))))
                    .run();
        } finally {
            cluster.close();
        }
    }

    private static Operation submit(Client client, String script, Optional<String> language) {
        RequestOptions.Builder builder = RequestOptions.build().addAlias("g", "g");
        RequestOptions options = language.map(builder::language).orElse(builder).create();
        return values -> client.submit(values.spelledIntoGremlin(script), options).all().join().stream()
                .map(Result::getObject)
                .toList();
    }
}
