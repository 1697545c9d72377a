/**
 * What the stored bytes mean. The graph is a set of numbered <em>slots</em> ({@link dev.cardea.layout.Slots}). A slot
 * holds either a vertex's row or a <em>run</em>: sorted postings, cut into {@link dev.cardea.layout.Block}s of bounded
 * size. A vertex's edges in one direction are a run, and so is every index. {@code docs/format.md} has the bytes.
 */
@NullMarked
package dev.cardea.layout;

import org.jspecify.annotations.NullMarked;
