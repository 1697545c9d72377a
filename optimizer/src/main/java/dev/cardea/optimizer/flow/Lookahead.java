package dev.cardea.optimizer.flow;

import java.util.function.LongUnaryOperator;

/** Knows which vertices a stage is about to yield. */
interface Lookahead {
    /** Readies a slot of the present vertex, and of those that follow it, in one visit to the store. */
    void prefetch(LongUnaryOperator slotOf);
}
