/**
 * Compares what a graph stores twice, and rebuilds it.
 *
 * <p>Vertex rows and the outgoing ends of edges are the truth; everything else is derived. One {@link
 * dev.cardea.check.Walk} over a snapshot meets every stored posting and every posting that the truth calls for, and a
 * {@link dev.cardea.check.Census} sums the hashes of each kind, so it needs no memory for them. Only where the sums differ
 * does a second walk look each posting up.
 */
@NullMarked
package dev.cardea.check;

import org.jspecify.annotations.NullMarked;
