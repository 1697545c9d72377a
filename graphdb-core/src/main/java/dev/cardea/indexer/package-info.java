/**
 * Keeps mixed indexes up to date without making a commit wait for them.
 *
 * <p>A commit records which documents it changed, in its own batch and in memory. A background
 * {@link dev.cardea.indexer.Indexer} sends those documents and then moves a watermark. A query trusts the backend only
 * for elements that have not changed since the watermark or its own snapshot, and judges the rest itself.
 */
@NullMarked
package dev.cardea.indexer;

import org.jspecify.annotations.NullMarked;
