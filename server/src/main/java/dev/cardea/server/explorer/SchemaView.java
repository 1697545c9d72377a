package dev.cardea.server.explorer;

import dev.cardea.CardeaGraph;
import dev.cardea.schema.CardeaManagement;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.Index;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.RelationType;
import dev.cardea.schema.SchemaElement;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;

/** The schema for the side bar: labels with their counts, keys, and indexes with how far they are built. */
final class SchemaView {
    private SchemaView() {}

    static Map<String, ?> of(CardeaGraph graph) {
        GraphTraversalSource g = graph.traversal();
        try (CardeaManagement schema = graph.openManagement()) {
            Stream<Map<String, ?>> graphIndexes = schema.getGraphIndexes(Element.class).stream()
                    .map(index -> describe(
                            index,
                            index.isMixedIndex() ? "mixed" : index.isUnique() ? "unique" : "composite",
                            index.getFieldKeys()));
            Stream<Map<String, ?>> vertexCentric = schema.getRelationTypes(RelationType.class).stream()
                    .flatMap(type -> schema.getRelationIndexes(type).stream())
                    .map(index -> describe(index, "on " + index.getType().name(), index.getSortKey()));
            return Map.of(
                    "vertexLabels",
                            schema.getVertexLabels().stream()
                                    .map(label -> counted(label, g.V()))
                                    .toList(),
                    "edgeLabels",
                            schema.getRelationTypes(EdgeLabel.class).stream()
                                    .map(label -> counted(label, g.E()))
                                    .toList(),
                    "keys",
                            schema.getRelationTypes(PropertyKey.class).stream()
                                    .map(key -> Map.of(
                                            "name",
                                            key.name(),
                                            "type",
                                            key.dataType().getSimpleName()))
                                    .toList(),
                    "indexes", Stream.concat(graphIndexes, vertexCentric).toList());
        }
    }

    private static Map<String, ?> counted(SchemaElement label, GraphTraversal<?, ? extends Element> elements) {
        return Map.of(
                "name",
                label.name(),
                "count",
                elements.hasLabel(label.name()).count().next());
    }

    private static Map<String, ?> describe(Index index, String kind, PropertyKey[] keys) {
        return Map.of(
                "name", index.name(),
                "kind", kind,
                "keys", Arrays.stream(keys).map(PropertyKey::name).toList(),
                "status", index.getIndexStatus().name(),
                "progress", index.getProgress(),
                "failure", index.getFailure().orElse(""));
    }
}
