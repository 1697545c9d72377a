package dev.cardea.structure;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import dev.cardea.engine.Engine;
import dev.cardea.tx.Tx;
import dev.cardea.tx.WriteRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.util.AbstractTransaction;
import org.jspecify.annotations.Nullable;

/** Each thread's transaction. One that its thread leaves open is rolled back once that thread has died. */
final class ThreadTransactions extends AbstractTransaction {
    private final StandardGraph graph;
    private final Engine engine;
    private final WriteRules rules;
    private final Map<Thread, Binding> all = new ConcurrentHashMap<>();
    private final ThreadLocal<Binding> bindings = ThreadLocal.withInitial(this::bind);

    /** What one thread has. Once the graph has closed it refers to nothing, for the thread may live on. */
    private static final class Binding {
        volatile @Nullable Tx tx;
        Consumer<Transaction> onReadWrite = READ_WRITE_BEHAVIOR.AUTO;
        Consumer<Transaction> onClose = CLOSE_BEHAVIOR.ROLLBACK;
        ImmutableList<Consumer<Status>> listeners = ImmutableList.of();

        @Nullable
        Supervisor supervisor;

        @Nullable
        Tx take() {
            Tx taken = tx;
            tx = null;
            return taken;
        }

        void rollback() {
            Tx taken = take();
            if (taken != null) {
                taken.rollback();
            }
        }

        void resetBehaviour() {
            onReadWrite = READ_WRITE_BEHAVIOR.AUTO;
            onClose = CLOSE_BEHAVIOR.ROLLBACK;
        }
    }

    ThreadTransactions(StandardGraph graph, Engine engine, WriteRules rules) {
        super(graph);
        this.graph = graph;
        this.engine = engine;
        this.rules = rules;
        engine.housekeeper().add(() -> release(thread -> !thread.isAlive()));
        engine.onClose(() -> release(thread -> true));
    }

    Tx current() {
        Binding binding = bindings.get();
        Tx tx = binding.tx;
        if (tx == null || binding.onReadWrite != READ_WRITE_BEHAVIOR.AUTO) {
            binding.onReadWrite.accept(this);
            tx = binding.tx;
        }
        if (tx == null) {
            throw Transaction.Exceptions.transactionMustBeOpenToReadWrite();
        }
        return tx;
    }

    /** Runs and commits work in a new transaction, which meanwhile stands in for the thread's, so that elements resolve in it. */
    <R> R inOwnTransaction(Supplier<R> work) {
        Binding binding = bindings.get();
        Tx outer = binding.take();
        try {
            doOpen();
            R result = work.get();
            checkArgument(
                    !(result instanceof Traversal<?, ?> traversal)
                            || (traversal.asAdmin().isLocked() && !traversal.hasNext()),
                    "The work returned a traversal, which has not run; end it with next(), toList() or iterate()");
            if (binding.tx != null) {
                doCommit();
                fireOnCommit();
            }
            return result;
        } finally {
            binding.rollback();
            binding.tx = outer;
        }
    }

    void supervise(@Nullable Supervisor supervisor) {
        bindings.get().supervisor = supervisor;
    }

    boolean allowsWrites() {
        Supervisor supervisor = bindings.get().supervisor;
        return supervisor == null || supervisor.allowsWrites();
    }

    boolean hasWrites() {
        Tx tx = bindings.get().tx;
        return tx != null && tx.isOpen() && tx.draft().revision() != 0;
    }

    private Binding bind() {
        Binding binding = new Binding();
        all.put(Thread.currentThread(), binding);
        return binding;
    }

    private void release(Predicate<Thread> threads) {
        all.forEach((thread, binding) -> {
            if (threads.test(thread)) {
                all.remove(thread);
                binding.rollback();
                binding.resetBehaviour();
                binding.listeners = ImmutableList.of();
            }
        });
    }

    @Override
    public boolean isOpen() {
        return bindings.get().tx != null;
    }

    @Override
    protected void doOpen() {
        bindings.get().tx = new Tx(engine, rules, !allowsWrites());
    }

    @Override
    public void commit() {
        Supervisor supervisor = bindings.get().supervisor;
        if (supervisor == null) {
            super.commit();
        } else {
            supervisor.commit(super::commit);
        }
    }

    @Override
    public void rollback() {
        Supervisor supervisor = bindings.get().supervisor;
        if (supervisor == null) {
            super.rollback();
        } else {
            supervisor.rollback(super::rollback);
        }
    }

    @Override
    protected void doCommit() {
        Tx tx = bindings.get().take();
        if (tx == null) {
            engine.requireOpen();
            throw Transaction.Exceptions.transactionMustBeOpenToReadWrite();
        }
        tx.commit();
    }

    @Override
    protected void doRollback() {
        bindings.get().rollback();
    }

    @Override
    protected void doReadWrite() {
        bindings.get().onReadWrite.accept(this);
    }

    @Override
    protected void doClose() {
        Binding binding = bindings.get();
        binding.onClose.accept(this);
        binding.resetBehaviour();
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // TinkerPop's signature.
    public <G extends Graph> G createThreadedTx() {
        return (G) graph.newTransaction();
    }

    @Override
    public Transaction onReadWrite(@Nullable Consumer<Transaction> behaviour) {
        bindings.get().onReadWrite =
                Optional.ofNullable(behaviour).orElseThrow(Transaction.Exceptions::onReadWriteBehaviorCannotBeNull);
        return this;
    }

    @Override
    public Transaction onClose(@Nullable Consumer<Transaction> behaviour) {
        bindings.get().onClose =
                Optional.ofNullable(behaviour).orElseThrow(Transaction.Exceptions::onCloseBehaviorCannotBeNull);
        return this;
    }

    @Override
    public void addTransactionListener(Consumer<Status> listener) {
        Binding binding = bindings.get();
        binding.listeners = ImmutableList.<Consumer<Status>>builder()
                .addAll(binding.listeners)
                .add(listener)
                .build();
    }

    @Override
    public void removeTransactionListener(Consumer<Status> listener) {
        Binding binding = bindings.get();
        List<Consumer<Status>> rest = new ArrayList<>(binding.listeners);
        rest.remove(listener);
        binding.listeners = ImmutableList.copyOf(rest);
    }

    @Override
    public void clearTransactionListeners() {
        bindings.get().listeners = ImmutableList.of();
    }

    @Override
    protected void fireOnCommit() {
        bindings.get().listeners.forEach(listener -> listener.accept(Status.COMMIT));
    }

    @Override
    protected void fireOnRollback() {
        bindings.get().listeners.forEach(listener -> listener.accept(Status.ROLLBACK));
    }
}
