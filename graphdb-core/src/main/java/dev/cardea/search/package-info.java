/**
 * The contract between the engine and a search backend.
 *
 * <p>A backend knows documents, fields of four kinds and a handful of filters. It knows nothing of Gremlin: core turns
 * values into fields and predicates into filters, tokenises text, and tests every hit with the original predicate. So a
 * backend may return too much, and must never return too little.
 */
@NullMarked
package dev.cardea.search;

import org.jspecify.annotations.NullMarked;
