/**
 * TinkerPop's structure API over transactions. An element is a handle: it holds its number, and reads its state from the
 * caller's current transaction each time, so it outlives a commit. An iterator belongs to the transaction that opened it.
 */
@NullMarked
package dev.cardea.structure;

import org.jspecify.annotations.NullMarked;
