package dev.cardea;

import java.util.List;

/**
 * What {@link CardeaGraph#check()} or {@link CardeaGraph#repair()} found. Each entry is one line.
 *
 * @param problems what is wrong now
 * @param repaired what was wrong and has been rebuilt
 * @param unchecked what could not be compared, such as an index that is being built
 */
public record CheckReport(
        long vertices, long edges, List<String> problems, List<String> repaired, List<String> unchecked) {

    public boolean isSound() {
        return problems.isEmpty();
    }
}
