package dev.cardea.schemafile;

import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.Index;
import dev.cardea.schema.Mapping;
import dev.cardea.schema.Parameter;
import dev.cardea.schema.ParameterType;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.SchemaStatus;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Reads the indexes of a schema file. */
final class IndexEntries {
    /** What a graph index can be over, under the last part of its class's name. */
    private enum Indexed {
        VERTEX,
        EDGE
    }

    private IndexEntries() {}

    static Consumer<CardeaManagement> composite(Entry entry) {
        TypeEntries.checkHints(
                entry.allow("name", "typeClass", "keys", "indexOnly", "unique", "consistency", "inlinePropertyKeys"));
        boolean unique = entry.flag("unique");
        return graphIndex(entry, builder -> (unique ? builder.unique() : builder).buildCompositeIndex());
    }

    static Consumer<CardeaManagement> mixed(Entry entry) {
        entry.allow("name", "typeClass", "keys", "indexOnly", "indexBackend");
        String backend = entry.find("indexBackend").map(Entry::text).orElse("search");
        return graphIndex(entry, builder -> builder.buildMixedIndex(backend));
    }

    static Consumer<CardeaManagement> ofEdges(Entry entry) {
        entry.allow("name", "indexedEdgeLabel", "direction", "propertyKeys", "order");
        String name = entry.get("name").text();
        String owner = entry.get("indexedEdgeLabel").text();
        Direction direction = entry.choice("direction", Direction.BOTH);
        Order order = entry.choice("order", Order.asc);
        List<String> keys = entry.texts("propertyKeys");
        return management -> {
            EdgeLabel label = TypeEntries.edgeLabel(management, owner);
            ensure(
                    management,
                    management.getRelationIndex(label, name),
                    name,
                    as -> management.buildEdgeIndex(label, as, direction, order, SchemaFile.keys(management, keys)));
        };
    }

    static Consumer<CardeaManagement> ofProperties(Entry entry) {
        entry.allow("name", "indexedPropertyKey", "propertyKeys", "order");
        String name = entry.get("name").text();
        List<String> owner = List.of(entry.get("indexedPropertyKey").text());
        Order order = entry.choice("order", Order.asc);
        List<String> keys = entry.texts("propertyKeys");
        return management -> {
            PropertyKey key = SchemaFile.keys(management, owner)[0];
            ensure(
                    management,
                    management.getRelationIndex(key, name),
                    name,
                    as -> management.buildPropertyIndex(key, as, order, SchemaFile.keys(management, keys)));
        };
    }

    private static Consumer<CardeaManagement> graphIndex(
            Entry entry, Function<CardeaManagement.IndexBuilder, Index> finish) {
        String name = entry.get("name").text();
        boolean ofVertices = entry.get("typeClass").among(Indexed.class) == Indexed.VERTEX;
        Optional<String> only = entry.find("indexOnly").map(Entry::text);
        List<String> keys = entry.members("keys").stream()
                .map(key -> key.allow("propertyKey", "parameters")
                        .get("propertyKey")
                        .text())
                .toList();
        List<Parameter<?>[]> parameters = entry.members("keys").stream()
                .map(key -> key.members("parameters").stream()
                        .map(IndexEntries::parameter)
                        .toArray(Parameter<?>[]::new))
                .toList();
        return management -> ensure(management, management.getGraphIndex(name), name, as -> {
            CardeaManagement.IndexBuilder builder = management.buildIndex(as, ofVertices ? Vertex.class : Edge.class);
            PropertyKey[] found = SchemaFile.keys(management, keys);
            for (int i = 0; i < found.length; i++) {
                builder.addKey(found[i], parameters.get(i));
            }
            only.ifPresent(label -> builder.indexOnly(
                    ofVertices
                            ? TypeEntries.vertexLabel(management, label)
                            : TypeEntries.edgeLabel(management, label)));
            return finish.apply(builder);
        });
    }

    private static Parameter<?> parameter(Entry entry) {
        String key = entry.allow("key", "value", "parser").get("key").text();
        Entry value = entry.get("value");
        return key.equals(ParameterType.MAPPING.getName())
                ? value.among(Mapping.class).asParameter()
                : Parameter.of(key, value.node().asText());
    }

    /** @param maker defines the index under the name that it is given */
    private static void ensure(
            CardeaManagement management, @Nullable Index present, String name, Function<String, Index> maker) {
        if (present != null && present.getIndexStatus() != SchemaStatus.FAILED) {
            // Defined on trial, so that both are described by the same code.
            Index wanted = maker.apply(UUID.randomUUID().toString());
            SchemaFile.requireSame(
                    "index '" + name + "'", SchemaTables.definition(present), SchemaTables.definition(wanted));
            management.drop(wanted);
            return;
        }
        if (present != null) {
            management.drop(present);
        }
        Index unused = maker.apply(name);
    }
}
