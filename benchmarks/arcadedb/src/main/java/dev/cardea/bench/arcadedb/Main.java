package dev.cardea.bench.arcadedb;

import com.arcadedb.GlobalConfiguration;
import com.arcadedb.gremlin.ArcadeGraph;
import com.arcadedb.query.sql.executor.ResultSet;
import com.arcadedb.schema.Schema.INDEX_TYPE;
import dev.cardea.bench.data.Schema;
import dev.cardea.bench.engine.GremlinEngine;
import dev.cardea.bench.engine.Operation;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Worker;
import dev.cardea.bench.workload.Contender;
import dev.cardea.bench.workload.Query;
import java.io.IOException;
import java.util.HashMap;
import java.util.Optional;

/** Runs a job on ArcadeDB. */
public final class Main extends GremlinEngine<ArcadeGraph> {
    /** Syncs the log's data, and not the file's metadata, at each commit. */
    private static final int SYNC_DATA = 1;

    private Main(Job job) {
        super(Contender.ARCADEDB, ArcadeGraph.open(job.folder().resolve("graph").toString()));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        GlobalConfiguration.TX_WAL_FLUSH.setValue(SYNC_DATA);
        // By default, half of a large load goes on looking for room in old pages.
        GlobalConfiguration.BUCKET_REUSE_SPACE_MODE.setValue("low");
        Worker.run(arguments, Main::new);
    }

    @Override
    public void define(Schema schema) {
        var types = graph.getDatabase().getSchema();
        schema.vertexLabels().forEach(types::createVertexType);
        schema.edgeLabels().forEach(types::createEdgeType);
        for (Schema.Index index : schema.indexes()) {
            if (index.purpose() != Schema.Purpose.TEXT && index.purpose() != Schema.Purpose.GEO) {
                types.getType(index.label())
                        .createProperty(index.key(), schema.keys().get(index.key()))
                        .createIndex(INDEX_TYPE.LSM_TREE, index.purpose() == Schema.Purpose.UNIQUE);
            }
        }
    }

    @Override
    public Optional<Operation> prepare(Query query) {
        return query.sql().map(this::select).or(() -> super.prepare(query));
    }

    private Operation select(String sql) {
        return arguments -> {
            try (ResultSet rows = graph.getDatabase().query("sql", sql, new HashMap<>(arguments.values()))) {
                return rows.stream()
                        .<Object>map(row -> row.getProperty(
                                row.getPropertyNames().iterator().next()))
                        .toList();
            }
        };
    }
}
