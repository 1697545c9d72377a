/**
 * Runs of steps, executed on element numbers and stored rows, without traversers. A plan is a list of immutable
 * {@link dev.cardea.optimizer.flow.Op}s. Opened, each becomes a {@link dev.cardea.optimizer.flow.Stage} that pulls from the
 * one before and shows its present result in a reused {@link dev.cardea.optimizer.flow.Item}. Only what leaves the run
 * becomes a {@code Vertex} or an {@code Edge}.
 */
@NullMarked
package dev.cardea.optimizer.flow;

import org.jspecify.annotations.NullMarked;
