/**
 * What an application sees: {@link dev.cardea.CardeaFactory} opens a {@link dev.cardea.CardeaGraph}, and everything
 * that goes wrong in a way particular to Cardea is a {@link dev.cardea.CardeaException}.
 */
@NullMarked
package dev.cardea;

import org.jspecify.annotations.NullMarked;
