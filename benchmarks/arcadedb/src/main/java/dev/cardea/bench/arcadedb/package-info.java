/** ArcadeDB, embedded and set to sync its commits. It runs Gremlin, or SQL where only that uses an index. */
@NullMarked
package dev.cardea.bench.arcadedb;

import org.jspecify.annotations.NullMarked;
