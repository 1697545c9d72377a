package dev.cardea.structure;

import dev.cardea.tx.Tx;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** A graph as TinkerPop's file readers should see it: an undeclared key keeps every value that the file has for it. */
final class ImportView extends GraphView {
    private final GraphView graph;

    ImportView(GraphView graph) {
        this.graph = graph;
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
