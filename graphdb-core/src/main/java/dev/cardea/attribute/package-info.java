/**
 * Text and geo predicates, and the shapes that the latter compare.
 *
 * <p>The tests in this package are the only definition of what a predicate means. A search index merely proposes
 * candidates, from the same {@link dev.cardea.attribute.Tokenizer words} and from {@link
 * dev.cardea.attribute.Geoshape#bounds() bounding boxes}, and each candidate is then judged here.
 */
@NullMarked
package dev.cardea.attribute;

import org.jspecify.annotations.NullMarked;
