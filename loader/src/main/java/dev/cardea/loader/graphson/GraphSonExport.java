package dev.cardea.loader.graphson;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.SerializationFeature;

/** Writes a graph as GraphSON, which holds everything. */
public final class GraphSonExport {
    private final JsonGenerator json;

    private GraphSonExport(JsonGenerator json) {
        this.json = json;
    }

    /** @param onElement runs once for each vertex and edge */
    public static void write(Graph graph, OutputStream out, Runnable onElement) throws IOException {
        ObjectMapper mapper = GraphSonSource.mapper().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
        try (JsonGenerator json =
                mapper.getFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
            json.setRootValueSeparator(null);
            GraphSonExport export = new GraphSonExport(json);
            for (Iterator<Vertex> vertices = graph.vertices(); vertices.hasNext(); ) {
                export.writeVertex(vertices.next(), onElement);
                onElement.run();
            }
        }
    }

    private void writeVertex(Vertex vertex, Runnable onEdge) throws IOException {
        json.writeStartObject();
        json.writeObjectField("id", vertex.id());
        json.writeStringField("label", vertex.label());
        writeEdges(vertex, Direction.IN, () -> {});
        writeEdges(vertex, Direction.OUT, onEdge);
        Map<String, List<VertexProperty<Object>>> byKey = new LinkedHashMap<>();
        vertex.properties()
                .forEachRemaining(property -> byKey.computeIfAbsent(property.key(), key -> new ArrayList<>())
                        .add(property));
        if (!byKey.isEmpty()) {
            json.writeObjectFieldStart("properties");
            for (Map.Entry<String, List<VertexProperty<Object>>> key : byKey.entrySet()) {
                json.writeArrayFieldStart(key.getKey());
                for (VertexProperty<Object> property : key.getValue()) {
                    writeElement(property, "value", property.value());
                }
                json.writeEndArray();
            }
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private void writeEdges(Vertex vertex, Direction direction, Runnable onEdge) throws IOException {
        Set<String> labels = new LinkedHashSet<>();
        vertex.edges(direction).forEachRemaining(edge -> labels.add(edge.label()));
        if (labels.isEmpty()) {
            return;
        }
        boolean isOut = direction == Direction.OUT;
        json.writeObjectFieldStart(isOut ? "outE" : "inE");
        for (String label : labels) {
            json.writeArrayFieldStart(label);
            for (Iterator<Edge> edges = vertex.edges(direction, label); edges.hasNext(); ) {
                Edge edge = edges.next();
                writeElement(edge, isOut ? "inV" : "outV", (isOut ? edge.inVertex() : edge.outVertex()).id());
                onEdge.run();
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    /** An edge or a vertex property: its id, one field of its own, and its properties. */
    private void writeElement(Element element, String field, Object value) throws IOException {
        json.writeStartObject();
        json.writeObjectField("id", element.id());
        json.writeObjectField(field, value);
        Iterator<? extends Property<Object>> properties = element.properties();
        if (properties.hasNext()) {
            json.writeObjectFieldStart("properties");
            while (properties.hasNext()) {
                Property<Object> property = properties.next();
                json.writeObjectField(property.key(), property.value());
            }
            json.writeEndObject();
        }
        json.writeEndObject();
    }
}
