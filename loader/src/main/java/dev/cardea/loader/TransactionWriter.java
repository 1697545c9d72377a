package dev.cardea.loader;

import com.google.common.collect.Iterators;
import dev.cardea.CardeaGraph;
import dev.cardea.CardeaTransaction;
import dev.cardea.LimitException;
import dev.cardea.SchemaViolationException;
import dev.cardea.bulk.BulkLoad;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.loader.records.VertexRecord;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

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
        Arguments call = Arguments.of(record, schema);
        Vertex vertex = null;
        try {
            vertex = tx.addVertex(call.keyValues());
            for (BulkLoad.PropertyWrite write : call.further()) {
                vertex.property(write.cardinality(), write.key(), write.value(), write.meta());
            }
            vertices++;
        } catch (IllegalArgumentException
                | UnsupportedOperationException
                | SchemaViolationException
                | LimitException refusal) {
            if (vertex != null) {
                vertex.remove();
            }
            throw Refusals.of(record, refusal, id -> hasId(tx.vertices(id), id));
        }
    }

    @Override
    public void write(EdgeRecord record) {

        List<Vertex> created = new ArrayList<>(0);
        try {
            Vertex from = end(record, Direction.OUT, created);
            Vertex to = end(record, Direction.IN, created);
            from.addEdge(record.label(), to, Arguments.keyValues(record.id(), record.properties()));
            vertices += created.size();
            edges++;
        } catch (IllegalArgumentException
                | UnsupportedOperationException
                | SchemaViolationException
                | LimitException refusal) {
            created.forEach(Vertex::remove);
            throw Refusals.of(record, refusal, id -> hasId(tx.edges(id), id));
        }
    }

    @Override
    public ElementCounts commit(DoubleConsumer progress) {
        tx.commit();
        return new ElementCounts(vertices, edges);
    }

    @Override
    public void close() {
        tx.close();
    }

    private Vertex end(EdgeRecord record, Direction end, List<Vertex> created) {
        Object id = end == Direction.OUT ? record.from() : record.to();
        Vertex found = Iterators.getNext(tx.vertices(id), null);
        if (found == null) {
            // A file cannot say whether 3 is a number, and the graph may have it as text.
            found = Iterators.getNext(tx.vertices(id.toString()), null);
        }
        if (found != null) {
            return found;
        }
        if (!createsVertices) {
            throw Refusals.missingEnd(record, end);
        }
        Vertex vertex = tx.addVertex(T.id, id);
        created.add(vertex);
        return vertex;
    }

    private static boolean hasId(Iterator<? extends Element> found, Object id) {
        return found.hasNext() && found.next().id().toString().equals(id.toString());
    }
}
