/**
 * Snapshot isolation over a store that has no versions.
 *
 * <p>Before the committer writes a group, it puts the rows' old values in the {@link dev.cardea.snapshot.UndoLog}. A
 * reader reads the store without locks and <em>then</em> asks the log whether a later commit has touched what it read.
 * Most reads never get that far: the {@link dev.cardea.snapshot.Cache} holds the latest value of hot rows, each tagged
 * with the first commit that it is known to be right for.
 */
@NullMarked
package dev.cardea.snapshot;

import org.jspecify.annotations.NullMarked;
