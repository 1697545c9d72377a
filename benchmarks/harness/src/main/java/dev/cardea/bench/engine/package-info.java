/** What the harness needs from a database, and the part of it that all Gremlin databases share. */
@NullMarked
package dev.cardea.bench.engine;

import org.jspecify.annotations.NullMarked;
