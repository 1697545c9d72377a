package dev.cardea.bench.suite;

import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.data.Schema;
import dev.cardea.bench.workload.Workload;
import java.util.List;

/**
 * A suite's content, for given inputs.
 *
 * @param primer reads that fill the caches and warm the engine before anything is timed
 * @param lateIndexes indexes that are added after the load, under the clock
 */
public record Plan(Dataset dataset, List<Workload> primer, List<Workload> workloads, List<Schema.Index> lateIndexes) {
    Plan(Dataset dataset, List<Workload> primer, List<Workload> workloads) {
        this(dataset, primer, workloads, List.of());
    }
}
