/** The store contract on a sorted map in the heap. The graph is gone when it closes. */
@NullMarked
package dev.cardea.store.memory;

import org.jspecify.annotations.NullMarked;
