package dev.cardea.structure;

import dev.cardea.CardeaTransaction;
import dev.cardea.tx.Tx;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.util.AbstractThreadedTransaction;

/** A transaction that belongs to no thread. Once it has ended, its elements resolve in the caller's own transaction. */
public final class TransactionGraph extends GraphView implements CardeaTransaction {
    static {
        TraversalStrategies.GlobalCache.registerStrategies(TransactionGraph.class, Traversals.STRATEGIES);
    }

    private final StandardGraph root;
    private final Tx tx;
    private final Transaction control = new Control();

    TransactionGraph(StandardGraph root, Tx tx) {
        this.root = root;
        this.tx = tx;
    }

    @Override
    public StandardGraph root() {
        return root;
    }

    @Override
    public Tx currentTx() {
        return tx;
    }

    @Override
    boolean isBound() {
        return tx.isOpen();
    }

    @Override
    Tx elementTx() {
        return tx.isOpen() ? tx : root.currentTx();
    }

    @Override
    public Transaction tx() {
        return control;
    }

    @Override
    public void commit() {
        control.commit();
    }

    @Override
    public void rollback() {
        control.rollback();
    }

    @Override
    public boolean isOpen() {
        return tx.isOpen();
    }

    @Override
    public void close() {
        control.close();
    }

    private final class Control extends AbstractThreadedTransaction {
        Control() {
            super(TransactionGraph.this);
        }

        @Override
        public boolean isOpen() {
            return tx.isOpen();
        }

        @Override
        protected void doOpen() {
            throw new IllegalStateException("This transaction has ended and cannot be opened again; start a new one");
        }

        @Override
        protected void doCommit() {
            tx.commit();
        }

        @Override
        protected void doRollback() {
            tx.rollback();
        }

        @Override
        protected void doClose() {
            if (isOpen()) {
                super.rollback();
            }
            super.doClose();
        }

        @Override
        @SuppressWarnings("TypeParameterUnusedInFormals") // TinkerPop's signature.
        public <G extends Graph> G createThreadedTx() {
            return root.tx().createThreadedTx();
        }
    }
}
