package dev.cardea.layout;

import dev.cardea.catalog.Kind;
import java.util.concurrent.atomic.AtomicLong;

/** Hands out internal numbers, from 1. Every commit stores the counters, so no committed number is ever used again. */
public record Numbers(AtomicLong vertices, AtomicLong edges, AtomicLong properties) {

    /** The last number given out for this kind. */
    public AtomicLong of(Kind kind) {
        return kind == Kind.VERTEX ? vertices : edges;
    }
}
