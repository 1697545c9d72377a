package dev.cardea.structure;

import com.google.common.collect.Iterables;
import dev.cardea.query.Ids;
import dev.cardea.tx.Tx;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** A graph as TinkerPop's file readers should see it: an undeclared key keeps every value that the file has for it. */
final class ImportView extends GraphView {
    private final GraphView graph;
    private final boolean textIds;

    /** @param textIds whether the format has only text for ids, so that {@code "3"} stands for a number, though not {@code "007"} */
    ImportView(GraphView graph, boolean textIds) {
        this.graph = graph;
        this.textIds = textIds;
    }

    @Override
    @Nullable
    Object[] asWritten(@Nullable Object[] keyValues) {
        @Nullable Object[] written = textIds ? keyValues.clone() : keyValues;
        for (int i = 1; textIds && i < written.length; i += 2) {
            if (written[i - 1] == T.id && Iterables.getLast(Ids.meanings(written[i]), "") instanceof Long number) {
                written[i] = number;
            }
        }
        return written;
    }

    @Override
    public StandardGraph root() {
        return graph.root();
    }

    @Override
    public Tx currentTx() {
        return graph.currentTx();
    }

    @Override
    VertexProperty.Cardinality undeclaredCardinality() {
        return VertexProperty.Cardinality.list;
    }

    /** The readers commit as they go where they can, which would end a transaction that cannot be opened again. */
    @Override
    boolean offersTransactions() {
        return !graph.isBound();
    }

    @Override
    public Transaction tx() {
        return graph.tx();
    }

    @Override
    public GraphTraversalSource traversal() {
        return graph.traversal();
    }

    @Override
    public void close() throws Exception {
        graph.close();
    }
}
