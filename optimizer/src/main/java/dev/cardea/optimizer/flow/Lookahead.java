package dev.cardea.optimizer.flow;

import dev.cardea.layout.Slots;

/** Knows which vertices a stage is about to yield. */
interface Lookahead {
    /** Readies a slot of the present vertex, and of those that follow it, in one visit to the store. */
    void prefetch(Slots.Part part);
}
