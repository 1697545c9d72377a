/** Ranked search: a query in Lucene's syntax over the user's keys becomes one over an index's fields, and the backend scores it. */
@NullMarked
package dev.cardea.ranked;

import org.jspecify.annotations.NullMarked;
