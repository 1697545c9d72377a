/**
 * The store contract on BerkeleyDB JE: one B-tree in one append-only log.
 *
 * <p>One interrupt inside JE invalidates the whole environment, so {@link dev.cardea.berkeley.Workers} runs every call
 * on a thread that holds interrupts back. {@link dev.cardea.berkeley.Table} reads without locks and writes each batch
 * as one transaction. {@link dev.cardea.berkeley.DataFolder} decides whether a folder is ours and records how far the
 * log is synced, and {@link dev.cardea.berkeley.Janitor} gives dead log back to the file system. For a graph that outgrows its cache, {@link dev.cardea.berkeley.Atlas} lets reads by key go past JE, to its files.
 */
@NullMarked
package dev.cardea.berkeley;

import org.jspecify.annotations.NullMarked;
