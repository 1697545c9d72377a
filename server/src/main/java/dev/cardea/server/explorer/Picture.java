package dev.cardea.server.explorer;

import com.google.common.collect.Iterators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** The vertices and edges to draw for some results, wherever in them they are. */
final class Picture {
    private static final int MAX_VERTICES = 300;
    private static final int MAX_EDGES = 1_000;

    /** How many of a vertex's edges are looked at for those that join two results. */
    private static final int MAX_EDGES_TRIED = 500;

    private final Set<Vertex> vertices = new LinkedHashSet<>();
    private final Set<Edge> edges = new LinkedHashSet<>();
    private boolean partial;

    /** The id, with its type, that the key of a drawn element stands for. */
    static Object idIn(String key) {
        String id = key.substring(Math.min(2, key.length()));
        return key.startsWith("vL") ? Long.valueOf(id) : key.startsWith("vU") ? UUID.fromString(id) : id;
    }

    private static String key(Element element) {
        Object id = element.id();
        return (element instanceof Vertex ? "v" : "e")
                + (id instanceof Long ? "L" : id instanceof UUID ? "U" : "S")
                + id;
    }

    void collect(@Nullable Object result) {
        if (result instanceof Vertex vertex) {
            add(vertex);
        } else if (result instanceof Edge edge) {
            add(edge);
        } else if (result instanceof Map<?, ?> map) {
            collect(map.entrySet());
        } else if (result instanceof Map.Entry<?, ?> entry) {
            collect(entry.getKey());
            collect(entry.getValue());
        } else if (result instanceof BulkSet<?> bulked) {
            collect(bulked.asBulk().keySet());
        } else if (result instanceof Iterable<?> members) {
            members.forEach(this::collect);
        }
    }

    /** Vertices alone make a poor picture, so results with no edges get those that run between them. */
    void connect() {
        if (edges.isEmpty()) {
            for (Vertex vertex : List.copyOf(vertices)) {
                Iterators.limit(vertex.edges(Direction.OUT), MAX_EDGES_TRIED).forEachRemaining(edge -> {
                    if (vertices.contains(edge.inVertex())) {
                        add(edge);
                    }
                });
            }
        }
    }

    Map<String, ?> toJson() {
        return Map.of(
                "vertices", vertices.stream().map(Picture::describe).toList(),
                "edges", edges.stream().map(Picture::describe).toList(),
                "partial", partial);
    }

    @CanIgnoreReturnValue
    private boolean add(Vertex vertex) {
        if (vertices.size() < MAX_VERTICES) {
            vertices.add(vertex);
        }
        boolean drawn = vertices.contains(vertex);
        partial |= !drawn;
        return drawn;
    }

    private void add(Edge edge) {
        if (edges.size() == MAX_EDGES) {
            partial = true;
        } else if (add(edge.outVertex()) && add(edge.inVertex())) {
            edges.add(edge);
        }
    }

    private static Map<String, Object> describe(Element element) {
        Map<String, Object> json = new HashMap<>();
        json.put("key", key(element));
        json.put("id", element.id().toString());
        json.put("label", element.label());
        json.put(
                "properties",
                Texts.properties(element).entrySet().stream()
                        .map(entry -> List.of(entry.getKey(), entry.getValue()))
                        .toList());
        if (element instanceof Edge edge) {
            json.put("from", key(edge.outVertex()));
            json.put("to", key(edge.inVertex()));
        }
        return json;
    }
}
