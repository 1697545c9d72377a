package dev.cardea.optimizer.flow;

import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.jspecify.annotations.Nullable;

/** What the present items descend from. Items with the same origin, by identity, differ in nothing but themselves. */
sealed interface Origin {
    /** A traverser, in a run that starts with a hop. */
    record Head(Traverser.Admin<?> traverser) implements Origin {}

    /** What was noted at a place of the run, and before it. */
    record Noted(Place place, Item item, @Nullable Origin earlier) implements Origin {}
}
