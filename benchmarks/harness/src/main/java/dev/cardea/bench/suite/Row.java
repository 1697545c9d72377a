package dev.cardea.bench.suite;

import dev.cardea.bench.workload.Workload;
import java.util.Optional;

/**
 * A line of a table.
 *
 * @param baseline another row, as {@code suite/id}, that Cardea's figure is compared with
 */
public record Row(String id, String title, Optional<String> baseline) {
    public static final Row LOAD =
            new Row("load", "Load by `addVertex` and `addEdge`, 10,000 to a commit, per element");
    public static final Row SIZE = new Row("size", "Size, MB");
    public static final Row FIRST_ANSWER = new Row("first-answer", "From process start to the first answer, ms");
    public static final Row INDEXING = new Row("indexing", "Build five indexes on the loaded air-routes, ms");

    public Row(String id, String title) {
        this(id, title, Optional.empty());
    }

    static Row of(Workload workload) {
        return new Row(workload.id(), workload.title(), workload.baseline());
    }
}
