/** A small graph to try things on. */
@NullMarked
package dev.cardea.example;

import org.jspecify.annotations.NullMarked;
