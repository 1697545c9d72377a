package dev.cardea.schemafile;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import dev.cardea.schema.CardeaIndex;
import dev.cardea.schema.EdgeLabel;
import dev.cardea.schema.Index;
import dev.cardea.schema.PropertyKey;
import dev.cardea.schema.RelationType;
import dev.cardea.schema.RelationTypeIndex;
import dev.cardea.schema.SchemaInspector;
import dev.cardea.schema.SchemaStatus;
import dev.cardea.schema.SchemaType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** A schema as tables for people to read. */
public final class SchemaTables {
    private SchemaTables() {}

    public static String vertexLabels(SchemaInspector schema) {
        return table(
                List.of("Vertex label", "Static", "Keys"),
                schema.getVertexLabels().stream()
                        .map(label -> List.of(
                                label.name(),
                                label.isDeclared() ? String.valueOf(label.isStatic()) : "undeclared",
                                names(label.mappedProperties()))));
    }

    public static String edgeLabels(SchemaInspector schema) {
        return table(
                List.of("Edge label", "Multiplicity", "Keys", "Connections"),
                schema.getRelationTypes(EdgeLabel.class).stream()
                        .map(label -> List.of(
                                label.name(),
                                label.isDeclared()
                                        ? label.multiplicity() + (label.isUnidirected() ? ", unidirected" : "")
                                        : "undeclared",
                                names(label.mappedProperties()),
                                label.mappedConnections().stream()
                                        .map(ends -> ends.outgoing() + " -> " + ends.incoming())
                                        .collect(Collectors.joining(", ")))));
    }

    public static String propertyKeys(SchemaInspector schema) {
        return table(
                List.of("Property key", "Type", "Cardinality"),
                schema.getRelationTypes(PropertyKey.class).stream()
                        .map(key -> key.isDeclared()
                                ? List.of(
                                        key.name(),
                                        key.dataType().getSimpleName(),
                                        key.cardinality().name())
                                : List.of(key.name(), "undeclared", "")));
    }

    public static String indexes(SchemaInspector schema) {
        return table(
                List.of("Index", "Definition", "Status"),
                allIndexes(schema).map(index -> List.of(index.name(), definition(index), status(index))));
    }

    static Stream<Index> allIndexes(SchemaInspector schema) {
        return Stream.concat(
                schema.getGraphIndexes(Element.class).stream(),
                schema.getRelationTypes(RelationType.class).stream()
                        .flatMap(type -> schema.getRelationIndexes(type).stream()));
    }

    /** Everything about an index but its name and status. */
    static String definition(Index index) {
        if (index instanceof RelationTypeIndex centric) {
            String over = centric.getType().isEdgeLabel() ? centric.getDirection() + " edges " : "values of ";
            return "vertex-centric on " + over + centric.getType() + " (" + names(Arrays.asList(centric.getSortKey()))
                    + ") " + centric.getSortOrder();
        }
        CardeaIndex global = (CardeaIndex) index;
        SchemaType only = global.getIndexOnlyConstraint();
        String keys = Arrays.stream(global.getFieldKeys())
                .map(key -> key
                        + Arrays.stream(global.getParametersFor(key))
                                .map(mapping -> " " + mapping.value())
                                .collect(Collectors.joining()))
                .collect(Collectors.joining(", "));
        return (global.isMixedIndex()
                        ? "mixed in " + global.getBackingIndex()
                        : global.isUnique() ? "unique composite" : "composite")
                + " on " + (global.getIndexedElement() == Vertex.class ? "vertices" : "edges")
                + (only == null ? "" : " " + only) + " (" + keys + ")";
    }

    private static String status(Index index) {
        SchemaStatus status = index.getIndexStatus();
        return status
                + (status == SchemaStatus.INSTALLED
                        ? " (" + (int) (100 * index.getProgress()) + "% built)"
                        : index.getFailure().map(reason -> ": " + reason).orElse(""));
    }

    private static String names(Collection<PropertyKey> keys) {
        return Joiner.on(", ").join(keys);
    }

    private static String table(List<String> heading, Stream<List<String>> body) {
        // A name must not be able to start a row of its own, or to steer a terminal.
        List<List<String>> rows = Stream.concat(Stream.of(heading), body)
                .map(row -> row.stream()
                        .map(cell -> CharMatcher.javaIsoControl().replaceFrom(cell, '\uFFFD'))
                        .toList())
                .collect(Collectors.toCollection(ArrayList::new));
        int[] widths = IntStream.range(0, heading.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        rows.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                                .mapToObj(column -> Strings.padEnd(row.get(column), widths[column], ' '))
                                .collect(Collectors.joining("  "))
                                .stripTrailing()
                        + "\n")
                .collect(Collectors.joining());
    }
}
