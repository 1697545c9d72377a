/**
 * Work on all of a graph's data while others read and write: filling a new index, and emptying a dropped one.
 *
 * <p>It rests on one idea. A {@link dev.cardea.backfill.Sweep} reads every element without holding up a commit, and a
 * watch on the committer, started before the sweep, hears of whatever changes meanwhile. Between them they miss nothing.
 */
@NullMarked
package dev.cardea.backfill;

import org.jspecify.annotations.NullMarked;
