package dev.cardea.management;

import com.google.common.collect.Multimaps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cardea.CardeaException;
import dev.cardea.SchemaViolationException;
import dev.cardea.backfill.Sweep;
import dev.cardea.commit.Committer;
import dev.cardea.draft.Draft;
import dev.cardea.engine.Engine;
import dev.cardea.layout.ElementRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Tests the data against {@link Demand}s without holding up a commit. From the moment that a demand is taken on until
 * the check is closed, every element that a commit changes is tested too, so what it has found to hold goes on holding.
 */
final class DataCheck implements AutoCloseable {
    private final Engine engine;
    private final Set<Demand> taken = new HashSet<>();
    private final List<Committer.Watch> watches = new ArrayList<>();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    DataCheck(Engine engine) {
        this.engine = engine;
    }

    /** Those of the demands that it has not seen to hold. Throws if one is broken. */
    List<Demand> open(Set<Demand> demands) {
        requireUnbroken();
        return demands.stream().filter(demand -> !taken.contains(demand)).toList();
    }

    /** Throws if a demand is broken. */
    void verify(List<Demand> demands) {
        Multimaps.index(demands, Demand::scope).asMap().forEach(this::verify);
        taken.addAll(demands);
    }

    private void verify(Demand.Scope scope, Collection<Demand> demands) {
        watches.add(engine.committer().watch(change -> {
            ElementRow row = change.after();
            if (row != null && scope.holds(row)) {
                test(demands, new Draft(engine.timeline().latest()), row);
            }
        }));
        Sweep sweep = new Sweep(engine, scope.kind(), scope.label(), 0);
        while (!sweep.isDone()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CardeaException("Interrupted while the data was being checked; the schema is unchanged");
            }
            sweep.advance((state, row) -> test(demands, state, row));
            requireUnbroken();
        }
    }

    /** It never throws, because it also runs as part of other people's commits. */
    @CanIgnoreReturnValue
    private boolean test(Collection<Demand> demands, Draft state, ElementRow row) {
        try {
            for (Demand demand : demands) {
                String broken = demand.brokenBy(state, row);
                if (broken != null) {
                    throw new SchemaViolationException("The data contradicts the new schema. " + broken);
                }
            }
            return true;
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
            return false;
        }
    }

    private void requireUnbroken() {
        RuntimeException found = failure.get();
        if (found != null) {
            throw found;
        }
    }

    @Override
    public void close() {
        watches.forEach(Committer.Watch::close);
    }
}
