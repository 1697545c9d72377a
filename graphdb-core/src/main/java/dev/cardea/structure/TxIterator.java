package dev.cardea.structure;

import static java.util.Objects.requireNonNull;

import dev.cardea.draft.Draft;
import dev.cardea.tx.Tx;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Results that are read lazily, and only while their transaction is open. */
final class TxIterator<E> implements Iterator<E> {
    private final Tx tx;
    private final Source<E> source;
    private @Nullable E next;
    private boolean done;

    /** Yields results, and then null. */
    interface Source<E> {
        @Nullable
        E next(Draft draft);
    }

    TxIterator(Tx tx, Source<E> source) {
        this.tx = tx;
        this.source = source;
    }

    @Override
    public boolean hasNext() {
        if (next == null && !done) {
            Draft draft = tx.draft();
            draft.heap().step();
            next = source.next(draft);
            done = next == null;
        }
        return !done;
    }

    @Override
    public E next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        E result = requireNonNull(next);
        next = null;
        return result;
    }
}
