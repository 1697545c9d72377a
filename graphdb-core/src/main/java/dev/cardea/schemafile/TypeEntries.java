package dev.cardea.schemafile;

import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.Cardinality;
import dev.cardea.schema.ConsistencyModifier;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.EdgeLabelMaker;
import dev.cardea.schema.Multiplicity;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.SchemaInspector;
import dev.cardea.schema.VertexLabel;
import dev.cardea.schema.VertexLabelMaker;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the keys and labels of a schema file. */
final class TypeEntries {
    private TypeEntries() {}

    static Consumer<CardeaManagement> key(Entry entry) {
        checkHints(entry.allow("key", "className", "cardinality", "consistency", "ttl"));
        String name = entry.get("key").text();
        if (entry.find("className").isEmpty() && entry.find("cardinality").isEmpty()) {
            return management -> management.getOrCreatePropertyKey(name);
        }
        Class<?> type = entry.find("className").<Class<?>>map(ClassNames::read).orElse(Object.class);
        Cardinality cardinality = entry.choice("cardinality", Cardinality.SINGLE);
        return management -> {
            PropertyKey key = management.getPropertyKey(name);
            if (key == null || !key.isDeclared()) {
                key = management
                        .makePropertyKey(name)
                        .dataType(type)
                        .cardinality(cardinality)
                        .make();
            }
            SchemaFile.requireSame(
                    "property key '" + name + "'",
                    key.cardinality() + " " + key.dataType().getSimpleName(),
                    cardinality + " " + type.getSimpleName());
        };
    }

    static Consumer<CardeaManagement> vertexLabel(Entry entry) {
        checkHints(entry.allow("label", "staticVertex", "partition", "ttl", "properties"));
        String name = entry.get("label").text();
        boolean frozen = entry.flag("staticVertex");
        List<String> keys = entry.texts("properties");
        return management -> {
            VertexLabel label = management.getVertexLabel(name);
            if (label == null || !label.isDeclared()) {
                VertexLabelMaker maker = management.makeVertexLabel(name);
                label = (frozen ? maker.setStatic() : maker).make();
            }
            SchemaFile.requireSame(
                    "vertex label '" + name + "'",
                    label.isStatic() ? "static" : "changeable",
                    frozen ? "static" : "changeable");
            management.addProperties(label, SchemaFile.keys(management, keys));
        };
    }

    static Consumer<CardeaManagement> edgeLabel(Entry entry) {
        checkHints(
                entry.allow("label", "multiplicity", "unidirected", "consistency", "ttl", "properties", "connections"));
        String name = entry.get("label").text();
        Multiplicity multiplicity = entry.choice("multiplicity", Multiplicity.MULTI);
        boolean unidirected = entry.flag("unidirected");
        List<String> keys = entry.texts("properties");
        List<Map.Entry<String, String>> connections = entry.members("connections").stream()
                .map(ends -> Map.entry(
                        ends.allow("from", "to").get("from").text(),
                        ends.get("to").text()))
                .toList();
        return management -> {
            EdgeLabel label = management.getEdgeLabel(name);
            if (label == null || !label.isDeclared()) {
                EdgeLabelMaker maker = management.makeEdgeLabel(name).multiplicity(multiplicity);
                label = (unidirected ? maker.unidirected() : maker).make();
            }
            SchemaFile.requireSame(
                    "edge label '" + name + "'",
                    describe(label.multiplicity(), label.isUnidirected()),
                    describe(multiplicity, unidirected));
            management.addProperties(label, SchemaFile.keys(management, keys));
            for (Map.Entry<String, String> ends : connections) {
                management.addConnection(
                        label, vertexLabel(management, ends.getKey()), vertexLabel(management, ends.getValue()));
            }
        };
    }

    static VertexLabel vertexLabel(SchemaInspector schema, String name) {
        return SchemaFile.known(schema.getVertexLabel(name), "vertex label", name);
    }

    static EdgeLabel edgeLabel(SchemaInspector schema, String name) {
        return SchemaFile.known(schema.getEdgeLabel(name), "edge label", name);
    }

    /** The fields that change nothing here, and the one that cannot be honoured. */
    static void checkHints(Entry entry) {
        boolean unusedPartition = entry.flag("partition");
        ConsistencyModifier unusedConsistency = entry.choice("consistency", ConsistencyModifier.DEFAULT);
        entry.find("ttl")
                .filter(ttl -> !ttl.node().isNumber() || ttl.node().doubleValue() != 0)
                .ifPresent(ttl -> {
                    throw ttl.fault("a time to live (TTL) is not supported");
                });
    }

    private static String describe(Multiplicity multiplicity, boolean unidirected) {
        return multiplicity + (unidirected ? " and unidirected" : "");
    }
}
