/**
 * The search contract on embedded Lucene: one Lucene index in one sub-folder for each of ours.
 *
 * <p>Every segment is sorted by id, so a page in id order stops when it is full ({@link dev.cardea.lucene.IdPage}). A
 * page in the order of a field visits that field's values in widening windows ({@link dev.cardea.lucene.SortedPage}).
 * Neither scores, stores or caches anything. The watermark is part of Lucene's commit, so it and the documents are
 * durable together.
 */
@NullMarked
package dev.cardea.lucene;

import org.jspecify.annotations.NullMarked;
