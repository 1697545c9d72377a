package dev.cardea.bench.engine;

import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.Schema;
import dev.cardea.bench.workload.Query;
import java.nio.file.Path;
import java.util.List;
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

    /** Adds indexes to a loaded graph, and returns when queries use them. */
    default void addIndexes(List<Schema.Index> indexes) {
        throw new UnsupportedOperationException("This engine takes no part in the search suite");
    }

    /** Serves the graph to Gremlin drivers on loopback, from threads of its own. */
    default void serve(int port) {
        throw new UnsupportedOperationException("This engine takes no part in the server suite");
    }

    /** The part of the store's folder that holds the data and the indexes. */
    default Path data(Path folder) {
        return folder;
    }

    @Override
    void close();
}
