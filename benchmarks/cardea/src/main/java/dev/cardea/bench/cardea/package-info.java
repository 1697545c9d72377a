/** Cardea on BerkeleyDB, with its default settings. */
@NullMarked
package dev.cardea.bench.cardea;

import org.jspecify.annotations.NullMarked;
