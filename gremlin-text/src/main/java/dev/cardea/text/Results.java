package dev.cardea.text;

import dev.cardea.LimitException;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** What a statement gave, as results to read or as a value to store. */
final class Results implements CloseableIterator<Object> {
    private final Iterator<?> results;

    private Results(Iterator<?> results) {
        this.results = results;
    }

    static Results of(@Nullable Object outcome) {
        if (outcome instanceof Traversal<?, ?> traversal) {
            return new Results(traversal);
        }
        if (outcome instanceof Optional<?> optional) {
            return new Results(optional.stream().iterator());
        }
        return new Results(
                outcome instanceof Collection<?> members
                        ? members.iterator()
                        : Collections.singleton(outcome).iterator());
    }

    static @Nullable Object toValue(@Nullable Object outcome) {
        if (outcome instanceof Traversal<?, ?> traversal) {
            return traversal.toList();
        }
        return outcome instanceof Optional<?> optional ? optional.orElse(null) : outcome;
    }

    /** TinkerPop recurses once for each step. The limits suit a thread of the usual size, but not every thread is. */
    static <T> T withinStack(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError e) {
            throw new LimitException("The traversal has too many steps, or nests too deeply, for this thread's stack");
        }
    }

    @Override
    public boolean hasNext() {
        return withinStack(results::hasNext);
    }

    @Override
    public Object next() {
        // A traversal looks for an interrupt once for each traverser, and one traverser can stand for billions of
        // results.
        if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
        return withinStack(results::next);
    }

    @Override
    public void close() {
        CloseableIterator.closeIterator(results);
    }
}
