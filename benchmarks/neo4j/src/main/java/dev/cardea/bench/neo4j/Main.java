package dev.cardea.bench.neo4j;

import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.Schema;
import dev.cardea.bench.engine.Engine;
import dev.cardea.bench.engine.Operation;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Worker;
import dev.cardea.bench.workload.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;
import org.neo4j.io.ByteUnit;

/** Runs a job on Neo4j. */
public final class Main implements Engine {
    private final DatabaseManagementService service;
    private final GraphDatabaseService database;
    private @Nullable Transaction loading;

    private Main(Job job) {
        service = new DatabaseManagementServiceBuilder(job.folder())
                .setConfig(GraphDatabaseSettings.udc_enabled, false)
                .setConfig(
                        GraphDatabaseSettings.pagecache_memory,
                        ByteUnit.mebiBytes(Long.getLong("benchmark.off-heap-mb", 2048)))
                // Old logs would only make the store slow to copy.
                .setConfig(GraphDatabaseSettings.keep_logical_logs, "keep_none")
                .setConfig(GraphDatabaseSettings.logical_log_rotation_threshold, ByteUnit.mebiBytes(64))
                .build();
        database = service.database(GraphDatabaseSettings.DEFAULT_DATABASE_NAME);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Worker.run(arguments, Main::new);
    }

    @Override
    public void define(Schema schema) {
        for (Schema.Index index : schema.indexes()) {
            String statement =
                    switch (index.purpose()) {
                        case UNIQUE -> "CREATE CONSTRAINT %s FOR (n:%s) REQUIRE n.%s IS UNIQUE";
                        case EQUALITY, RANGE -> "CREATE RANGE INDEX %s FOR (n:%s) ON (n.%s)";
                        case TEXT -> "CREATE FULLTEXT INDEX %s FOR (n:%s) ON EACH [n.%s]";
                        case GEO -> "CREATE POINT INDEX %s FOR (n:%s) ON (n.%s)";
                    };
            database.executeTransactionally(statement.formatted(index.name(), index.label(), index.key()));
        }
        try (Transaction transaction = database.beginTx()) {
            transaction.schema().awaitIndexesOnline(1, TimeUnit.MINUTES);
        }
    }

    @Override
    @SuppressWarnings("removal") // Numeric ids are faster than the text ids that replace them.
    public Object add(Dataset.Node node) {
        Node added = loading().createNode(Label.label(node.label()));
        node.properties().forEach(added::setProperty);
        return added.getId();
    }

    @Override
    @SuppressWarnings("removal")
    public void add(Object fromId, Object toId, Dataset.Link link) {
        var added = loading()
                .getNodeById((Long) fromId)
                .createRelationshipTo(loading().getNodeById((Long) toId), RelationshipType.withName(link.label()));
        link.properties().forEach(added::setProperty);
    }

    @Override
    public void commit() {
        loading().commit();
        loading = null;
    }

    @Override
    public Optional<Operation> prepare(Query query) {
        return query.cypher()
                .map(cypher -> arguments -> query.hasLiterals()
                        ? database.executeTransactionally(arguments.spelledIntoCypher(cypher), Map.of(), Main::rows)
                        : database.executeTransactionally(cypher, arguments.values(), Main::rows));
    }

    /** Leaves out its transaction logs and its system database. */
    @Override
    public Path data(Path folder) {
        return folder.resolve("data/databases/neo4j");
    }

    @Override
    public void close() {
        service.shutdown();
    }

    private Transaction loading() {
        if (loading == null) {
            loading = database.beginTx();
        }
        return loading;
    }

    /** A visitor spares the map that the iterator would build for each row. */
    private static List<Object> rows(Result result) {
        List<String> columns = result.columns();
        List<Object> rows = new ArrayList<>();
        result.accept(row -> rows.add(
                columns.size() == 1
                        ? row.get(columns.get(0))
                        : columns.stream().map(row::get).toList()));
        return rows;
    }
}
