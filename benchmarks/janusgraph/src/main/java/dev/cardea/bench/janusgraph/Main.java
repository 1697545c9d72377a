package dev.cardea.bench.janusgraph;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.util.concurrent.Futures;
import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.Schema;
import dev.cardea.bench.engine.GremlinEngine;
import dev.cardea.bench.engine.StockServer;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Worker;
import dev.cardea.bench.workload.Contender;
import dev.cardea.bench.workload.SearchPredicates;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.janusgraph.core.JanusGraph;
import org.janusgraph.core.JanusGraphFactory;
import org.janusgraph.core.PropertyKey;
import org.janusgraph.core.attribute.Geo;
import org.janusgraph.core.attribute.Geoshape;
import org.janusgraph.core.attribute.Text;
import org.janusgraph.core.schema.JanusGraphManagement;
import org.janusgraph.core.schema.Mapping;
import org.janusgraph.core.schema.SchemaAction;
import org.janusgraph.core.schema.SchemaStatus;
import org.janusgraph.graphdb.database.management.ManagementSystem;

/** Runs a job on JanusGraph. */
public final class Main extends GremlinEngine<JanusGraph> implements SearchPredicates {
    private Main(Job job) {
        super(Contender.JANUSGRAPH, open(job.folder(), job.elasticsearch()));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Worker.run(arguments, Main::new);
    }

    static JanusGraph open(Path folder, Optional<String> elasticsearch) {
        JanusGraphFactory.Builder builder = JanusGraphFactory.build()
                .set("storage.backend", "berkeleyje")
                .set("storage.directory", folder.resolve("data").toString())
                .set("storage.berkeleyje.cache-percentage", 40)
                // The default keeps a lock on every row that a scan has read.
                .set("storage.berkeleyje.isolation-level", "READ_COMMITTED")
                .set("cache.db-cache", true)
                .set("cache.db-cache-size", 0.25)
                .set("cache.db-cache-time", 0)
                .set("ids.block-size", 1_000_000);
        elasticsearch.ifPresentOrElse(
                address -> builder.set("index.search.backend", "elasticsearch")
                        .set("index.search.hostname", address)
                        .set("index.search.max-result-set-size", 1000)
                        .set("index.search.elasticsearch.http.auth.type", "custom")
                        .set(
                                "index.search.elasticsearch.http.auth.custom.authenticator-class",
                                WithoutPainless.class.getName())
                        .set("index.search.elasticsearch.create.sleep", 0)
                        // Otherwise a query can miss what was written in the last second.
                        .set("index.search.elasticsearch.bulk-refresh", "true"),
                () -> builder.set("index.search.backend", "lucene")
                        .set("index.search.directory", folder.resolve("search").toString()));
        return builder.open();
    }

    @Override
    public void define(Schema schema) {
        JanusGraphManagement management = graph.openManagement();
        schema.vertexLabels().forEach(label -> management.makeVertexLabel(label).make());
        schema.edgeLabels().forEach(label -> management.makeEdgeLabel(label).make());
        schema.keys()
                .forEach((name, type) -> management
                        .makePropertyKey(name)
                        .dataType(type == Dataset.Place.class ? Geoshape.class : type)
                        .make());
        schema.indexes().forEach(index -> define(management, index));
        management.commit();
    }

    @Override
    public void addIndexes(List<Schema.Index> indexes) {
        JanusGraphManagement defining = graph.openManagement();
        indexes.forEach(index -> define(defining, index));
        defining.commit();
        indexes.forEach(index -> await(index, SchemaStatus.REGISTERED));
        JanusGraphManagement filling = graph.openManagement();
        indexes.stream()
                .map(index -> filling.updateIndex(filling.getGraphIndex(name(index)), SchemaAction.REINDEX))
                .toList()
                .forEach(Futures::getUnchecked);
        filling.commit();
        indexes.forEach(index -> await(index, SchemaStatus.ENABLED));
    }

    private void await(Schema.Index index, SchemaStatus status) {
        try {
            var report = ManagementSystem.awaitGraphIndexStatus(graph, name(index))
                    .status(status)
                    .pollInterval(10, ChronoUnit.MILLIS)
                    .call();
            checkState(report.getSucceeded(), "%s", report);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static void define(JanusGraphManagement management, Schema.Index index) {
        PropertyKey key = management.getPropertyKey(index.key());
        var builder =
                management.buildIndex(name(index), Vertex.class).indexOnly(management.getVertexLabel(index.label()));
        switch (index.purpose()) {
            case UNIQUE -> builder.addKey(key).unique().buildCompositeIndex();
            case EQUALITY -> builder.addKey(key).buildCompositeIndex();
            case TEXT -> builder.addKey(key, Mapping.TEXT.asParameter()).buildMixedIndex("search");
            case RANGE, GEO -> builder.addKey(key).buildMixedIndex("search");
        }
    }

    /** Its Lucene backend takes only letters and digits in a name. */
    private static String name(Schema.Index index) {
        return index.label() + index.key();
    }

    @Override
    protected Object stored(Object value) {
        return value instanceof Dataset.Place place ? Geoshape.point(place.latitude(), place.longitude()) : value;
    }

    @Override
    protected Optional<SearchPredicates> searchPredicates() {
        return Optional.of(this);
    }

    @Override
    public P<Object> hasWord(Object word) {
        return Text.textContains(word);
    }

    @Override
    public P<Object> inCircle(double latitude, double longitude, double kilometres) {
        return Geo.geoWithin(Geoshape.circle(latitude, longitude, kilometres));
    }

    @Override
    public void serve(int port) {
        StockServer.start(g, port);
    }
}
