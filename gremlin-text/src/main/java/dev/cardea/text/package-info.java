/**
 * Gremlin as text: TinkerPop's own grammar, plus text and geo predicates, shapes, variables and assignments.
 *
 * <p>The grammar has no hook for these, so they are handled on either side of its parser. {@code Lexing} and {@code
 * Script} cut the text into statements of tokens. A {@code Binding} separates a statement's shape from its literals and
 * variables. For a shape not seen before, {@code StandIns} puts tokens that the grammar knows in place of those that it
 * does not, {@code Parsing} builds the tree, and {@code Grafts} swaps the stand-ins' nodes for ones that yield the real
 * values. The resulting {@code Template} is cached, and TinkerPop's visitors walk it for each statement of that shape.
 */
@NullMarked
package dev.cardea.text;

import org.jspecify.annotations.NullMarked;
