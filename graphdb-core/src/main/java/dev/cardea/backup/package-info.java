/**
 * Backups. A backup is the store's own copy of its files and then a {@link dev.cardea.backup.Manifest} of their checksums.
 * Search indexes are left out, because the store can rebuild them. No folder that holds a manifest opens as a graph: that
 * keeps a backup as it was written, and keeps an unfinished restore from being taken for the whole graph.
 */
@NullMarked
package dev.cardea.backup;

import org.jspecify.annotations.NullMarked;
