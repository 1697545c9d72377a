package dev.cardea.bench.suite;

import dev.cardea.bench.data.Dataset;
import dev.cardea.bench.workload.Workload;
import java.util.List;

/**
 * A suite's content, for given inputs.
 *
 * @param primer reads that fill the caches and warm the engine before anything is timed
 */
public record Plan(Dataset dataset, List<Workload> primer, List<Workload> workloads) {}
