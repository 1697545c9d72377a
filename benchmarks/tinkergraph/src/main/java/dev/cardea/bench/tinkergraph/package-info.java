/** TinkerGraph in its fastest form: in memory and without transactions. */
@NullMarked
package dev.cardea.bench.tinkergraph;

import org.jspecify.annotations.NullMarked;
