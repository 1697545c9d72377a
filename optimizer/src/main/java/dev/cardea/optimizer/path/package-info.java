/**
 * {@code repeat(HOP.simplePath()).until(CONDITION)} as a search. It yields the very paths that the loop would, shortest
 * first, but walks back from the goals to learn which first steps cannot lead to one soon.
 */
@NullMarked
package dev.cardea.optimizer.path;

import org.jspecify.annotations.NullMarked;
