/** Rewrites of a plan. Each is one small rule about two neighbouring ops, and none changes an answer. */
@NullMarked
package dev.cardea.optimizer.rule;

import org.jspecify.annotations.NullMarked;
