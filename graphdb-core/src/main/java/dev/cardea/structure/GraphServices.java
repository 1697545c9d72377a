package dev.cardea.structure;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.cardea.CardeaException;
import dev.cardea.schema.CardeaManagement;
import java.util.LinkedHashMap;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;

/** What {@code g.call()} offers, so that remote users can search and manage the schema too. */
final class GraphServices {
    private GraphServices() {}

    static ServiceRegistry registry() {
        ServiceRegistry registry = new ServiceRegistry();
        registry.registerService(new StartService(
                "cardea.search",
                GraphServices::search,
                ImmutableMap.of(
                        "index",
                        "The name of a mixed index",
                        "query",
                        "A query in Lucene's syntax, with fields such as v.name",
                        "limit",
                        "The most results",
                        "offset",
                        "How many results to skip")));
        registry.registerService(new StartService(
                "cardea.schema", GraphServices::print, ImmutableMap.of("format", "text (the default) or json")));
        registry.registerService(new StartService(
                "cardea.schema.apply",
                GraphServices::apply,
                ImmutableMap.of("json", "A schema in JSON, which is committed at once")));
        return registry;
    }

    private static Stream<?> search(StartService.Call call) {
        // Those strategies filter after the steps that they know, and this is not one.
        if (call.has(SubgraphStrategy.class) || call.has(PartitionStrategy.class)) {
            throw new CardeaException(
                    "cardea.search cannot run under a SubgraphStrategy or PartitionStrategy, for it would show what they hide");
        }
        return call.graph()
                .indexQuery(call.text("index"), call.text("query"))
                .limit(call.count("limit", Integer.MAX_VALUE))
                .offset(call.count("offset", 0))
                .elementStream()
                .map(result ->
                        new LinkedHashMap<>(ImmutableMap.of("element", result.element(), "score", result.score())));
    }

    private static Stream<?> print(StartService.Call call) {
        String format = call.params().containsKey("format") ? call.text("format") : "text";
        checkArgument(
                format.equals("text") || format.equals("json"),
                "The format of cardea.schema is text or json, not '%s'",
                format);
        try (CardeaManagement management = call.graph().root().openManagement()) {
            return Stream.of(format.equals("json") ? management.toJson() : management.printSchema());
        }
    }

    private static Stream<?> apply(StartService.Call call) {
        call.graph().currentTx().requireWritable();
        if (call.has(ReadOnlyStrategy.class)) {
            throw new CardeaException("The traversal is read-only, so it cannot apply a schema");
        }
        try (CardeaManagement management = call.graph().root().openManagement()) {
            management.applyJson(call.text("json"));
            management.commit();
            return Stream.of(management.printSchema());
        }
    }
}
