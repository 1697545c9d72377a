package dev.cardea.schema;

import java.time.Duration;
import java.util.Optional;

/** An index of any shape. Its status and progress are those of this moment, also after its management has ended. */
public interface Index extends SchemaElement {
    SchemaStatus getIndexStatus();

    /** From 0 to 1, how much of it is built. */
    double getProgress();

    /** Why its status is {@link SchemaStatus#FAILED}, naming the elements at fault. */
    Optional<String> getFailure();

    /** Waits until it is whole. Returns false if the time ran out, or if it is not on its way to being whole. */
    boolean awaitReady(Duration timeout) throws InterruptedException;
}
