package dev.cardea.loader;

import dev.cardea.loader.records.BadInputException;
import dev.cardea.loader.records.EdgeRecord;
import dev.cardea.loader.records.ElementCounts;
import dev.cardea.loader.records.VertexRecord;
import java.util.function.DoubleConsumer;

/**
 * Stores records, all vertices first. Nothing is visible before {@link #commit}, and closing without one leaves the
 * graph as it was. A record that the graph refuses is a {@link BadInputException}, and leaves no trace.
 */
interface RecordWriter extends AutoCloseable {
    void write(VertexRecord vertex);

    void write(EdgeRecord edge);

    /** @param progress may hear how far a long commit has come, from 0 to 1 */
    ElementCounts commit(DoubleConsumer progress);

    @Override
    void close();
}
