/**
 * Fails a query that fills the heap before the heap fails everybody.
 *
 * <p>What a query keeps cannot be measured, so two things are: whether the heap is about to run out ({@link
 * dev.cardea.heap.Headroom}), and how much each running query has allocated ({@link dev.cardea.heap.HeapWatch}). When
 * the first says yes, the query that has allocated most fails. There is no thread: queries look, once after each garbage
 * collection, and one that has allocated little is never asked anything.
 */
@NullMarked
package dev.cardea.heap;

import org.jspecify.annotations.NullMarked;
