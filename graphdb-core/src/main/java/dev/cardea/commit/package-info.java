/**
 * Commits. The waiting transactions form a group; each is checked against the latest state plus the members accepted
 * before it; the group is written as one batch, synced once, and published as the next snapshot.
 */
@NullMarked
package dev.cardea.commit;

import org.jspecify.annotations.NullMarked;
