package dev.cardea.optimizer.path;

import dev.cardea.optimizer.flow.Hop;
import dev.cardea.query.Condition;

/**
 * Which paths are wanted: simple ones that follow a hop through vertices that pass, up to the first goal.
 *
 * @param hop whether it leads to edges says whether they are part of the path
 */
public record Route(Hop hop, Condition passable, Condition goal) {
    @Override
    public String toString() {
        return "simple paths along " + hop + (passable.isAlways() ? "" : " through " + passable) + " to " + goal;
    }
}
