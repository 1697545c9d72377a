/** The schema as users declare it, under JanusGraph's names. */
@NullMarked
package dev.cardea.schema;

import org.jspecify.annotations.NullMarked;
