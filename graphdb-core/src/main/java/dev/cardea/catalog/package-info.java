/**
 * The schema as the engine holds it. Rows name keys and labels by number ({@link dev.cardea.catalog.Names}); a
 * {@link dev.cardea.catalog.Catalog} is the immutable set of declarations of one committed state.
 */
@NullMarked
package dev.cardea.catalog;

import org.jspecify.annotations.NullMarked;
