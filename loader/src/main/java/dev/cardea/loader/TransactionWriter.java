package dev.cardea.loader;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterators;
import com.google.common.collect.Multiset;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.SchemaViolationException;
import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.loader.records.Position;
import dev.cardea.loader.records.VertexRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** Stores an import as one transaction. */
final class TransactionWriter implements RecordWriter {
    private final CardeaTransaction tx;
    private final Graph.Features.VertexFeatures schema;
    private final boolean createsVertices;
    private long vertices;
    private long edges;

    /** @param createsVertices whether an edge's missing end is created rather than refused */
    TransactionWriter(CardeaGraph graph, boolean createsVertices) {
        this.tx = graph.newTransaction();
        this.schema = tx.features().vertex();
        this.createsVertices = createsVertices;
    }

    @Override
    public void write(VertexRecord record) {
        List<Object> keyValues = keyValues(record.id(), Map.of());
        Collections.addAll(keyValues, T.label, record.label());
        Multiset<String> keys = HashMultiset.create(record.properties().size());
        record.properties().forEach(property -> keys.add(property.key()));
        boolean isFlat = keys.size() == keys.elementSet().size()
                && record.properties().stream()
                        .allMatch(property ->
                                property.id() == null && property.meta().isEmpty());
        Vertex vertex = null;
        try {
            if (isFlat) {
                record.properties()
                        .forEach(property -> Collections.addAll(keyValues, property.key(), property.value()));
                tx.addVertex(keyValues.toArray());
            } else {
                vertex = tx.addVertex(keyValues.toArray());
                for (VertexRecord.Value property : record.properties()) {
                    vertex.property(
                            cardinality(property.key(), keys),
                            property.key(),
                            property.value(),
                            keyValues(property.id(), property.meta()).toArray());
                }
            }
            vertices++;
        } catch (IllegalArgumentException | UnsupportedOperationException | SchemaViolationException refusal) {
            if (vertex != null) {
                vertex.remove();
            }
            boolean isTaken = record.id() != null && hasId(tx.vertices(record.id()), record.id());
            throw isTaken
                    ? taken(record.position(), "a vertex", requireNonNull(record.id()), "")
                    : record.position().problem(String.valueOf(refusal.getMessage()));
        }
    }

    @Override
    public void write(EdgeRecord record) {
        Position position = record.position();
        List<Vertex> created = new ArrayList<>(0);
        try {
            Vertex from = end(record.from(), position, position.origin().from(), created);
            Vertex to = end(record.to(), position, position.origin().to(), created);
            from.addEdge(
                    record.label(),
                    to,
                    keyValues(record.id(), record.properties()).toArray());
            vertices += created.size();
            edges++;
        } catch (IllegalArgumentException | UnsupportedOperationException | SchemaViolationException refusal) {
            created.forEach(Vertex::remove);
            boolean isTaken = record.id() != null && hasId(tx.edges(record.id()), record.id());
            throw isTaken
                    ? taken(
                            position,
                            "an edge",
                            requireNonNull(record.id()),
                            "; --generate-edge-ids gives edges new ids")
                    : position.problem(String.valueOf(refusal.getMessage()));
        }
    }

    @Override
    public ElementCounts commit() {
        tx.commit();
        return new ElementCounts(vertices, edges);
    }

    @Override
    public void close() {
        tx.close();
    }

    /** Several values are written as a list, which an undeclared key takes and one declared single refuses. */
    private VertexProperty.Cardinality cardinality(String key, Multiset<String> keys) {
        VertexProperty.Cardinality usual = schema.getCardinality(key);
        return usual == VertexProperty.Cardinality.single && keys.count(key) > 1
                ? VertexProperty.Cardinality.list
                : usual;
    }

    private Vertex end(Object id, Position position, String place, List<Vertex> created) {
        Vertex found = Iterators.getNext(tx.vertices(id), null);
        if (found == null) {
            // A file cannot say whether 3 is a number, and the graph may have it as text.
            found = Iterators.getNext(tx.vertices(id.toString()), null);
        }
        if (found != null) {
            return found;
        }
        if (!createsVertices) {
            throw position.problem(
                    place,
                    "there is no vertex " + BadInputException.quote(id)
                            + " in the files or the graph; --create-vertices adds missing ones");
        }
        Vertex vertex = tx.addVertex(T.id, id);
        created.add(vertex);
        return vertex;
    }

    private static List<Object> keyValues(@Nullable Object id, Map<String, Object> properties) {
        List<Object> keyValues = new ArrayList<>(2 + 2 * properties.size());
        if (id != null) {
            keyValues.add(T.id);
            keyValues.add(id);
        }
        properties.forEach((key, value) -> {
            keyValues.add(key);
            keyValues.add(value);
        });
        return keyValues;
    }

    private static boolean hasId(Iterator<? extends Element> found, Object id) {
        return found.hasNext() && found.next().id().toString().equals(id.toString());
    }

    private static BadInputException taken(Position position, String element, Object id, String advice) {
        return position.problem(
                position.origin().id(),
                "there is already " + element + " with the id " + BadInputException.quote(id) + advice);
    }
}
