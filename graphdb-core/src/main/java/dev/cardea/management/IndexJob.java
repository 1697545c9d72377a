package dev.cardea.management;

import dev.cardea.CardeaException;
import dev.cardea.SchemaViolationException;
import dev.cardea.schema.SchemaStatus;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The end of an index's build, as a future. */
record IndexJob(IndexHandle index) implements Future<SchemaStatus> {
    @Override
    public boolean cancel(boolean mayInterrupt) {
        return false;
    }

    @Override
    public boolean isCancelled() {
        return false;
    }

    @Override
    public boolean isDone() {
        return !index.isUnderWay();
    }

    @Override
    public SchemaStatus get() throws InterruptedException, ExecutionException {
        boolean unused = await(ChronoUnit.CENTURIES.getDuration());
        return outcome();
    }

    @Override
    public SchemaStatus get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (!await(Duration.ofNanos(unit.toNanos(timeout)))) {
            throw new TimeoutException("The index '" + index.name() + "' is still being built");
        }
        return outcome();
    }

    private boolean await(Duration timeout) throws InterruptedException, ExecutionException {
        try {
            return index.awaitBuild(timeout);
        } catch (CardeaException e) {
            throw new ExecutionException(e);
        }
    }

    private SchemaStatus outcome() throws ExecutionException {
        Optional<String> failure = index.getFailure();
        if (failure.isPresent()) {
            throw new ExecutionException(new SchemaViolationException(
                    "The index '" + index.name() + "' could not be built. " + failure.get()));
        }
        return index.getIndexStatus();
    }
}
