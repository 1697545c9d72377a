/** JanusGraph on BerkeleyDB, with its cache on. */
@NullMarked
package dev.cardea.bench.janusgraph;

import org.jspecify.annotations.NullMarked;
