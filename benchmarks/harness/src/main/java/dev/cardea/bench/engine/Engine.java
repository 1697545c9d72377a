package dev.cardea.bench.engine;

import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.Schema;
import dev.cardea.bench.workload.Query;
import java.nio.file.Path;
import java.util.Optional;

/** An open database. */
public interface Engine extends AutoCloseable {
    /** Declares labels, keys and indexes in an empty database. */
    void define(Schema schema);

    /** Adds a vertex in the open transaction, and returns its id. */
    Object add(Dataset.Node node);

    void add(Object fromId, Object toId, Dataset.Link link);

    void commit();

    /** Returns nothing if the database cannot answer the query. */
    Optional<Operation> prepare(Query query);

    /** The part of the store's folder that holds the data and the indexes. */
    default Path data(Path folder) {
        return folder;
    }

    @Override
    void close();
}
