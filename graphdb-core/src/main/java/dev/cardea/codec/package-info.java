/**
 * Values as bytes, in two forms: {@link dev.cardea.codec.Values} gives back exactly what went in, and
 * {@link dev.cardea.codec.Terms} sorts as the values do.
 */
@NullMarked
package dev.cardea.codec;

import org.jspecify.annotations.NullMarked;
