package dev.cardea.schemafile;

import dev.cardea.schema.CardeaIndex;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.Parameter;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.RelationType;
import dev.cardea.schema.RelationTypeIndex;
import dev.cardea.schema.SchemaInspector;
import dev.cardea.schema.SchemaStatus;
import dev.cardea.schema.SchemaType;
import dev.cardea.schema.VertexLabel;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.shaded.jackson.databind.node.ArrayNode;
import org.apache.tinkerpop.shaded.jackson.databind.node.JsonNodeFactory;
import org.apache.tinkerpop.shaded.jackson.databind.node.ObjectNode;

/** Writes what {@link SchemaFile} reads. Whatever has its default value is left out. */
public final class SchemaWriter {
    private final ObjectNode root = JsonNodeFactory.instance.objectNode();
    /** The keys that something refers to, which have to be listed even if they are not declared. */
    private final Set<String> mentioned = new HashSet<>();

    private SchemaWriter() {}

    public static String toJson(SchemaInspector schema) {
        return new SchemaWriter().write(schema).toPrettyString();
    }

    private ObjectNode write(SchemaInspector schema) {
        ArrayNode keys = root.putArray("propertyKeys");
        schema.getVertexLabels().stream().filter(SchemaType::isDeclared).forEach(this::writeVertexLabel);
        schema.getRelationTypes(EdgeLabel.class).stream()
                .filter(SchemaType::isDeclared)
                .forEach(this::writeEdgeLabel);
        SchemaTables.allIndexes(schema)
                .filter(index -> index.getIndexStatus() != SchemaStatus.DISCARDED)
                .forEach(index -> {
                    if (index instanceof RelationTypeIndex centric) {
                        writeCentric(centric);
                    } else {
                        writeGraphIndex((CardeaIndex) index);
                    }
                });
        for (PropertyKey key : schema.getRelationTypes(PropertyKey.class)) {
            if (key.isDeclared()) {
                keys.addObject()
                        .put("key", key.name())
                        .put("className", ClassNames.of(key.dataType()))
                        .put("cardinality", key.cardinality().name());
            } else if (mentioned.contains(key.name())) {
                keys.addObject().put("key", key.name());
            }
        }
        return root;
    }

    private void writeVertexLabel(VertexLabel label) {
        ObjectNode entry = add(root, "vertexLabels").put("label", label.name());
        flag(entry, "staticVertex", label.isStatic());
        listKeys(entry, "properties", label.mappedProperties());
    }

    private void writeEdgeLabel(EdgeLabel label) {
        ObjectNode entry = add(root, "edgeLabels")
                .put("label", label.name())
                .put("multiplicity", label.multiplicity().name());
        flag(entry, "unidirected", label.isUnidirected());
        listKeys(entry, "properties", label.mappedProperties());
        label.mappedConnections()
                .forEach(ends -> add(entry, "connections")
                        .put("from", ends.outgoing().name())
                        .put("to", ends.incoming().name()));
    }

    private void writeGraphIndex(CardeaIndex index) {
        ObjectNode entry = add(root, index.isMixedIndex() ? "mixedIndexes" : "compositeIndexes")
                .put("name", index.name())
                .put("typeClass", index.getIndexedElement().getName());
        Optional.ofNullable(index.getIndexOnlyConstraint()).ifPresent(label -> entry.put("indexOnly", label.name()));
        flag(entry, "unique", index.isUnique());
        if (index.isMixedIndex()) {
            entry.put("indexBackend", index.getBackingIndex());
        }
        for (PropertyKey key : index.getFieldKeys()) {
            ObjectNode field = add(entry, "keys").put("propertyKey", mention(key));
            for (Parameter<?> mapping : index.getParametersFor(key)) {
                add(field, "parameters")
                        .put("key", mapping.key())
                        .put("value", "org.janusgraph.core.schema.Mapping." + mapping.value())
                        .put("parser", "enum");
            }
        }
    }

    private void writeCentric(RelationTypeIndex index) {
        boolean ofEdges = index.getType().isEdgeLabel();
        ObjectNode entry = add(root, ofEdges ? "vertexCentricEdgeIndexes" : "vertexCentricPropertyIndexes")
                .put("name", index.name());
        if (ofEdges) {
            entry.put("indexedEdgeLabel", index.getType().name())
                    .put("direction", index.getDirection().name());
        } else {
            entry.put("indexedPropertyKey", mention(index.getType()));
        }
        listKeys(entry, "propertyKeys", Arrays.asList(index.getSortKey()));
        entry.put("order", index.getSortOrder().name());
    }

    private void listKeys(ObjectNode entry, String field, Collection<PropertyKey> keys) {
        keys.forEach(key -> entry.withArray(field).add(mention(key)));
    }

    private String mention(RelationType key) {
        mentioned.add(key.name());
        return key.name();
    }

    private static ObjectNode add(ObjectNode parent, String array) {
        return parent.withArray(array).addObject();
    }

    private static void flag(ObjectNode entry, String field, boolean value) {
        if (value) {
            entry.put(field, true);
        }
    }
}
