package dev.cardea.bench.cardea;

import dev.cardea.CardeaFactory;
import dev.cardea.CardeaGraph;
import dev.cardea.attribute.Geo;
import dev.cardea.attribute.Geoshape;
import dev.cardea.attribute.Text;
import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.Schema;
import dev.cardea.bench.engine.GremlinEngine;
import dev.cardea.bench.worker.Job;
import dev.cardea.bench.worker.Worker;
import dev.cardea.bench.workload.Contender;
import dev.cardea.bench.workload.SearchPredicates;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.PropertyKey;
import dev.cardea.text.GremlinText;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Runs a job on Cardea. */
public final class Main extends GremlinEngine<CardeaGraph> implements SearchPredicates {
    /** With a search server, ranges go to it too, as JanusGraph's do. */
    private final boolean rangesInSearch;

    private Main(Job job) {
        super(Contender.CARDEA, open(job));
        rangesInSearch = job.elasticsearch().isPresent();
    }

    private static CardeaGraph open(Job job) {
        Configuration settings = CardeaFactory.configuration(job.folder().toString());
        job.elasticsearch().ifPresent(address -> {
            settings.setProperty("index.search.backend", "elasticsearch");
            settings.setProperty("index.search.hostname", address);
        });
        return CardeaFactory.open(settings);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Worker.run(arguments, Main::new);
    }

    @Override
    public void define(Schema schema) {
        CardeaManagement management = graph.openManagement();
        schema.vertexLabels().forEach(label -> management.makeVertexLabel(label).make());
        schema.edgeLabels().forEach(label -> management.makeEdgeLabel(label).make());
        schema.keys()
                .forEach((name, type) -> management
                        .makePropertyKey(name)
                        .dataType(type == Dataset.Place.class ? Geoshape.class : type)
                        .make());
        management.commit();
        addIndexes(schema.indexes());
    }

    @Override
    public void addIndexes(List<Schema.Index> indexes) {
        CardeaManagement management = graph.openManagement();
        indexes.forEach(index -> define(management, index));
        management.commit();
    }

    private void define(CardeaManagement management, Schema.Index index) {
        PropertyKey key = management.getOrCreatePropertyKey(index.key());
        var builder = management
                .buildIndex(index.name(), Vertex.class)
                .indexOnly(management.getOrCreateVertexLabel(index.label()));
        switch (index.purpose()) {
            case UNIQUE -> builder.addKey(key).unique().buildCompositeIndex();
            case EQUALITY -> builder.addKey(key).buildCompositeIndex();
            case RANGE -> {
                if (rangesInSearch) {
                    builder.addKey(key).buildMixedIndex("search");
                } else {
                    builder.addKey(key).buildCompositeIndex();
                }
            }
            case TEXT -> builder.addKey(key, Mapping.TEXT.asParameter()).buildMixedIndex("search");
            case GEO -> builder.addKey(key).buildMixedIndex("search");
        }
    }

    @Override
    protected Object stored(Object value) {
        return value instanceof Dataset.Place place ? Geoshape.point(place.latitude(), place.longitude()) : value;
    }

    @Override
    protected Interpreter interpreter(boolean literals) {
        return (text, variables) -> GremlinText.evaluate(text, g, new HashMap<>(variables));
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
}
