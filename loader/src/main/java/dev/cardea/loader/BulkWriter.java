package dev.cardea.loader;

import dev.cardea.CardeaGraph;
import dev.cardea.LimitException;
import dev.cardea.SchemaViolationException;
import dev.cardea.bulk.BulkLoad;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.loader.records.VertexRecord;
import java.util.function.DoubleConsumer;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Stores an import of any size through a {@link BulkLoad}, which has the graph to itself. */
final class BulkWriter implements RecordWriter {
    private final Graph.Features.VertexFeatures schema;
    private final BulkLoad load;
    private final boolean createsVertices;

    /** @param createsVertices whether an edge's missing end is created rather than refused */
    BulkWriter(CardeaGraph graph, boolean createsVertices) {
        this.schema = graph.features().vertex();
        this.load = BulkLoad.into(graph);
        this.createsVertices = createsVertices;
    }

    @Override
    public void write(VertexRecord record) {
        Arguments call = Arguments.of(record, schema);
        try {
            load.addVertex(call.keyValues(), call.further());
        } catch (IllegalArgumentException
                | UnsupportedOperationException
                | SchemaViolationException
                | LimitException refusal) {
            throw Refusals.of(record, refusal, id -> load.isTaken(id, false));
        }
    }

    @Override
    public void write(EdgeRecord record) {
        Object[] keyValues = Arguments.keyValues(record.id(), record.properties());
        try {
            load.addEdge(record.label(), record.from(), record.to(), keyValues, createsVertices);
        } catch (BulkLoad.MissingEndException missing) {
            throw Refusals.missingEnd(record, missing.end());
        } catch (IllegalArgumentException
                | UnsupportedOperationException
                | SchemaViolationException
                | LimitException refusal) {
            throw Refusals.of(record, refusal, id -> load.isTaken(id, true));
        }
    }

    @Override
    public ElementCounts commit(DoubleConsumer progress) {
        load.commit(progress);
        return new ElementCounts(load.vertices(), load.edges());
    }

    @Override
    public void close() {
        load.close();
    }
}
