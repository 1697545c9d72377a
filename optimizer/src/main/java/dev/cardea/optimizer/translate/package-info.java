/**
 * Reads TinkerPop's steps as conditions and ops. Whatever it does not know exactly, it declines, and that step stays as
 * it is.
 */
@NullMarked
package dev.cardea.optimizer.translate;

import org.jspecify.annotations.NullMarked;
