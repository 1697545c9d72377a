/**
 * Finding elements. A {@link dev.cardea.query.GraphCentricQuery} says what is wanted, the
 * {@link dev.cardea.query.Planner} picks an {@link dev.cardea.query.Access} that yields at least those elements, and the
 * executor tests each with the whole original condition. So an index can only make a query faster.
 */
@NullMarked
package dev.cardea.query;

import org.jspecify.annotations.NullMarked;
