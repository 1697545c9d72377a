/**
 * Cardea's part in TinkerPop's traversals. {@link dev.cardea.optimizer.CardeaGraphStepStrategy} folds filters, order and
 * limit into {@link dev.cardea.optimizer.CardeaGraphStep}, and replaces the runs of steps that it knows by
 * {@link dev.cardea.optimizer.FusedStep}s. It stands in for all of TinkerPop's own optimisation strategies, several of
 * which change answers at the edges. Every other step stays as it is.
 */
@NullMarked
package dev.cardea.optimizer;

import org.jspecify.annotations.NullMarked;
