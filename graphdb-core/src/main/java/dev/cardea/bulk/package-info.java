/**
 * Imports that do not fit one commit. {@link dev.cardea.bulk.BulkLoad} checks each element as a transaction would, against
 * the graph and against hash tables of what it has taken so far, and hands the element's postings to a sort on disk. Only
 * its commit touches the store: it packs the sorted postings into blocks and writes them in the order of their keys.
 */
@NullMarked
package dev.cardea.bulk;

import org.jspecify.annotations.NullMarked;
