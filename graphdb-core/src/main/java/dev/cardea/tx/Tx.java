package dev.cardea.tx;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.ReadOnlyException;
import dev.cardea.draft.Draft;
import dev.cardea.engine.Engine;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One transaction: a snapshot, held from here to its end, and its own changes. */
public final class Tx {
    private final Engine engine;
    private final WriteRules rules;
    private final boolean readOnly;
    /** Null once it has ended, so that elements and iterators that outlive it keep nothing alive. */
    private volatile @Nullable Draft draft;

    public Tx(Engine engine, WriteRules rules, boolean readOnly) {
        engine.requireOpen();
        this.engine = engine;
        this.rules = rules;
        this.readOnly = readOnly;
        draft = new Draft(engine.timeline().acquire());
    }

    public boolean isOpen() {
        return draft != null && engine.isOpen();
    }

    /** What the transaction sees. Whoever keeps it calls {@link #requireOpen()} before each use. */
    public Draft draft() {
        Draft present = draft;
        engine.requireOpen();
        if (present == null) {
            throw new IllegalStateException(
                    "The transaction has ended; read all of a result before commit() or rollback()");
        }
        return present;
    }

    public void requireOpen() {
        Draft unused = draft();
    }

    public void requireWritable() {
        engine.requireWritable();
        if (readOnly) {
            throw new ReadOnlyException("The transaction is read-only");
        }
    }

    /** Makes one write. Threads that share the transaction take turns. */
    @CanIgnoreReturnValue
    public <R> R write(Function<Writes, R> write) {
        Draft present = draft();
        requireWritable();
        synchronized (present) {
            requireOpen();
            return write.apply(new Writes(present, rules));
        }
    }

    /** Ends the transaction, whatever the outcome. */
    public void commit() {
        Draft present = draft();
        checkState(end(present), "The transaction has ended");
        if (present.revision() == 0) {
            present.base().close();
        } else {
            engine.committer().commit(present);
        }
    }

    /** Does nothing if the transaction has ended. */
    public void rollback() {
        Draft present = draft;
        if (present != null && end(present)) {
            present.base().close();
        }
    }

    /** Of several threads that try, one succeeds. */
    private boolean end(Draft present) {
        synchronized (present) {
            boolean first = draft != null;
            draft = null;
            return first;
        }
    }
}
